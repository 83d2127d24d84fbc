// All thinking is done here, off the page's thread. A game in play arrives only as views.
import '../no-eval.ts';
import { expose } from 'comlink';
import { type NetworkAgent, networkAgent, opponentAgent, type PromptAgent } from '../../agents/index.ts';
import { type GameRecord, Rng, type Scenario, toView, type ViewJson } from '../../env/index.ts';
import { parseModelFile } from '../../models/index.ts';
import { addPlugins } from '../plugins.ts';
import { framesOf } from '../replay/frames.ts';
import { type Opinion, opinionOf } from './opinion.ts';
import { MOST_THOUGHT_MS, RESPONSE_THOUGHT_MS } from './timing.ts';

let battle: Scenario;
let network: NetworkAgent;
let player: PromptAgent;
let responder: PromptAgent;

/** With the one scenario object, so that the battle is not compiled for every view. */
const viewOf = (json: ViewJson) => toView({ ...json, scenario: battle });

const thinker = {
  /** With no level, the model plays as it is. */
  async open(scenario: Scenario, bytes: Uint8Array, level?: number): Promise<void> {
    await addPlugins();
    const model = parseModelFile(bytes);
    battle = scenario;
    network = networkAgent(model);
    [player, responder] = [MOST_THOUGHT_MS, RESPONSE_THOUGHT_MS].map((maxMs) => opponentAgent({ model, level, maxMs }));
  },
  act: (json: ViewJson, seed: number) =>
    (json.decision?.name === 'respond' ? responder : player).act(viewOf(json), new Rng(seed)),
  judge: (json: ViewJson): Opinion => opinionOf(network, viewOf(json)),
  /** An opinion for each frame of the replay, except one that ends the game. */
  review: (record: GameRecord): Opinion[] =>
    framesOf(record).flatMap(({ game }) => (game.toAct ? [opinionOf(network, game.look())] : [])),
};

export type Thinker = typeof thinker;
expose(thinker);
