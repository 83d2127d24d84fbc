// All thinking is done here, off the page's thread. A game in play arrives only as views.
import '../no-eval.ts';
import { expose } from 'comlink';
import {
  networkAgent,
  opponentAgent,
  type PromptAgent,
  reviewGame,
  type SearchAgent,
  searchAgent,
} from '../../agents/index.ts';
import { type GameRecord, Rng, type Scenario, toView, type ViewJson } from '../../env/index.ts';
import { type Model, parseModelFile } from '../../models/index.ts';
import type { Hint } from '../plan/plan.ts';
import { hintOf } from '../plan/sketch.ts';
import { addPlugins } from '../plugins.ts';
import { framesOf } from '../replay/frames.ts';
import { type Opinion, opinionOf } from './opinion.ts';
import { MOST_THOUGHT_MS, RESPONSE_THOUGHT_MS } from './timing.ts';

export type NetworkName = 'general' | 'consul' | 'own';

/** How far apart the decisions of a turn begin in its random stream. */
const DRAWS_A_DECISION = 1024;

let battle: Scenario;
const models = {} as Record<NetworkName, Model>;
let player: PromptAgent;
let responder: PromptAgent;
let adviser: SearchAgent | undefined;

/** With the one scenario object, so that the battle is not compiled for every view. */
const viewOf = (json: ViewJson) => toView({ ...json, scenario: battle });

const thinker = {
  async open(scenario: Scenario): Promise<void> {
    await addPlugins();
    battle = scenario;
  },
  load(name: NetworkName, bytes: Uint8Array): void {
    models[name] = parseModelFile(bytes);
  },
  /** With no level, the model plays as it is. */
  seat(name: NetworkName, level?: number): void {
    const model = models[name];
    [player, responder] = [MOST_THOUGHT_MS, RESPONSE_THOUGHT_MS].map((maxMs) => opponentAgent({ model, level, maxMs }));
  },
  act: (json: ViewJson, seed: number, count: number) =>
    (json.decision?.name === 'respond' ? responder : player).act(viewOf(json), new Rng(seed, count * DRAWS_A_DECISION)),
  hint(json: ViewJson): Hint {
    adviser ??= searchAgent({ model: models.consul });
    return hintOf(viewOf(json), adviser);
  },
  /** An opinion for each frame of the replay, except one that ends the game. */
  opinions(name: NetworkName, record: GameRecord): Opinion[] {
    const network = networkAgent(models[name]);
    return framesOf(record).flatMap(({ game }) => (game.toAct ? [opinionOf(network, game.look())] : []));
  },
  review: (record: GameRecord, onProgress: (share: number) => void) =>
    reviewGame(record, models.consul, { onProgress: (done, total) => onProgress(done / total) }),
};

export type Thinker = typeof thinker;
expose(thinker);
