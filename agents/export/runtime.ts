// The code inside an exported opponent. The build bundles it, with the engine, into one script.
import { toView } from '../../env/game/resample.ts';
import type { View } from '../../env/game/view.ts';
import type { ViewJson } from '../../env/game/view-json.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import { parseModelFile } from '../../models/model-file.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';

export interface OpponentOptions extends NetworkOptions {
  /** For the opponent's own stream, which it samples from when `act` is given none. */
  seed?: number;
}

/** `modelFile` is a safetensors file in base 64. */
export function opponentMaker(modelFile: string, defaults: NetworkOptions) {
  const model = parseModelFile(Uint8Array.from(atob(modelFile), (byte) => byte.charCodeAt(0)));
  return ({ name = defaults.name, temperature = defaults.temperature, seed = 0 }: OpponentOptions = {}) => {
    const agent = networkAgent(model, { name, temperature });
    const ownRng = new Rng(deriveSeed(seed, 'opponent'));
    return {
      name: agent.name,
      act: (view: View | ViewJson, rng = ownRng) => agent.act(toView(view), rng),
      judge: (view: View | ViewJson) => agent.judge(toView(view)),
    };
  };
}
