// The code inside an exported opponent. The build bundles it, with the engine, into one script.
import { InputError } from '../../env/errors.ts';
import { toView } from '../../env/game/resample.ts';
import type { View } from '../../env/game/view.ts';
import type { ViewJson } from '../../env/game/view-json.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import { createGuest as guestFor } from '../../guest/guest.ts';
import { parseModelFile } from '../../models/model-file.ts';
import { networkAgent } from '../network.ts';
import { opponentAgent, STRENGTH_KEYS, type Strength } from '../search/opponent.ts';

export { createGame } from '../../env/game/game.ts';
export { BUILT_IN_IDS } from '../../scenarios/built-in.ts';
export { parseScenario } from '../../scenarios/file/parse.ts';
export { loadScenario } from '../../scenarios/load.ts';

export interface OpponentOptions extends Strength {
  name?: string;
  /** For the opponent's own stream, which it samples from when `act` is given none. */
  seed?: number;
}

let latest: { text: string; scenario: Scenario } | undefined;

/** A view that came through a message has a new copy of its scenario, which would be compiled at every decision. */
function readView(view: View | ViewJson): View {
  if (!(Object(view).scenario instanceof Object)) return toView(view);
  const { scenario } = view as ViewJson;
  const text = scenario === latest?.scenario ? latest.text : JSON.stringify(scenario);
  if (text !== latest?.text) latest = { text, scenario };
  return toView({ ...(view as ViewJson), scenario: latest.scenario });
}

/** `modelFile` is a safetensors file in base 64. */
export function withModel(modelFile: string, exported: { name: string; strength: Strength }) {
  const model = parseModelFile(Uint8Array.from(atob(modelFile), (byte) => byte.charCodeAt(0)));

  function createOpponent({ name = exported.name, seed = 0, maxMs, ...asked }: OpponentOptions = {}) {
    const unknown = Object.keys(asked).find((key) => !STRENGTH_KEYS.includes(key));
    if (unknown) throw new InputError(`createOpponent has no option "${unknown}".`);
    const strength = Object.values(asked).some((value) => value !== undefined) ? asked : exported.strength;
    const agent = opponentAgent({ ...strength, maxMs, name, model });
    const network = networkAgent(model, { name });
    const ownRng = new Rng(deriveSeed(seed, 'opponent'));
    const { analyse } = agent;
    return {
      name,
      act: (view: View | ViewJson, rng = ownRng) => agent.act(readView(view), rng),
      judge: (view: View | ViewJson) => network.judge(readView(view)),
      ...(analyse && { analyse: (view: View | ViewJson, rng = ownRng) => analyse(readView(view), rng) }),
    };
  }

  function createGuest(options: OpponentOptions = {}) {
    const atLevel = (level: number) => createOpponent({ level, maxMs: options.maxMs });
    return guestFor({ agent: createOpponent(options), atLevel, model });
  }

  return { createOpponent, createGuest };
}
