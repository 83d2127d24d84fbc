import { SCRIPTED } from '../../agents/scripted/index.ts';
import { Env } from '../../env/gym/env.ts';
import { VectorEnv } from '../../env/gym/vector-env.ts';
import { candidates } from '../../env/observations/candidates.ts';
import type { Encoder } from '../../env/observations/observation.ts';
import { pieces } from '../../env/observations/pieces.ts';
import { planes } from '../../env/observations/planes.ts';
import { tactics } from '../../env/observations/tactics.ts';
import { Rng } from '../../env/random.ts';
import { type Benchmark, perSecond } from './benchmark.ts';
import { GAMES_AT_ONCE } from './engine.ts';

/** Random self-play, with every observation and mask written. */
function vectorEnv<Batch>(encoding: Encoder<Batch>): Benchmark {
  return ({ scenarios, seconds }) =>
    GAMES_AT_ONCE.map((count) => {
      const env = new VectorEnv(scenarios, { count, encoding }).reset();
      const actions = new Int32Array(count);
      const rng = new Rng(1);
      const value = perSecond(seconds, () => {
        for (let done = 0; done < 4096; done += count) {
          for (let slot = 0; slot < count; slot++) actions[slot] = rng.pick(env.legalActions(slot));
          env.step(actions);
        }
        return 4096;
      });
      return { name: `VectorEnv, ${encoding.name}, ${count} at once`, value, unit: 'decisions/s' };
    });
}

export const withPlanes = vectorEnv(planes);
export const withCandidates = vectorEnv(candidates);
export const withTactics = vectorEnv(tactics);
export const withPieces = vectorEnv(pieces);

/** Only the caller's decisions are counted. */
export const againstAggressor: Benchmark = ({ scenarios, seconds }) => {
  const env = new Env(scenarios, { opponent: SCRIPTED.aggressor });
  const rng = new Rng(1);
  env.reset();
  const value = perSecond(seconds, () => {
    for (let done = 0; done < 1024; done++) {
      const { terminated, truncated } = env.step(rng.pick(env.legalActions()));
      if (terminated || truncated) env.reset();
    }
    return 1024;
  });
  return [{ name: 'Env, planes, against aggressor', value, unit: 'decisions/s' }];
};
