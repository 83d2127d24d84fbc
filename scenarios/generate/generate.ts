import { buildBattle } from '../../env/battle/compile.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';
import { idleProblems } from '../file/idle.ts';
import { PEOPLES, raiseArmy } from './armies.ts';
import { between } from './chance.ts';
import { landscape, terrainMap } from './landscape.ts';
import { mixedRules } from './mixed-rules.ts';
import { plausibleRules } from './plausible-rules.ts';

const RULE_MAKERS = { none: () => [], some: plausibleRules, mixed: mixedRules };

export interface GenerateOptions {
  /** `some` (the default) gives a few that suit the armies. `mixed` draws many from the whole vocabulary, for fuzzing. */
  rules?: keyof typeof RULE_MAKERS;
}

/** Drops the entries that do not fit, and then those that needed them, until the battle can be played. */
function fitting(scenario: Scenario, rules: RuleEntry[], dropsIdle: boolean): RuleEntry[] {
  const unplayable = rules.length > 0 ? buildBattle({ ...scenario, rules }).problems : [];
  const problems = unplayable.length === 0 && dropsIdle ? idleProblems({ ...scenario, rules }) : unplayable;
  if (problems.length === 0) return rules;
  const faulty = problems.map(({ path }) =>
    typeof path[1] === 'number'
      ? path[1]
      : rules.findLastIndex(({ rule }) => ['deck', 'whole-deck', 'opening-ban'].includes(rule)),
  );
  return fitting(
    scenario,
    rules.filter((_, place) => !faulty.includes(place)),
    dropsIdle,
  );
}

/** A plausible, valid battle. The same seed and options always give the same one. */
export function generateScenario(seed: number, { rules: mode = 'some' }: GenerateOptions = {}): Scenario {
  if (!Object.hasOwn(RULE_MAKERS, mode)) throw new InputError(`"rules" is none, some or mixed, not "${mode}".`);
  const rng = new Rng(deriveSeed(seed, 'battle'));
  const ground = landscape(rng);
  const peoples = rng.shuffle([...PEOPLES]);
  const size = between(rng, 9, 18);
  const [south, north] = [0, 1].map((side) => raiseArmy(rng, peoples[side], side, size + between(rng, -1, 2), ground));
  const banners = Math.max(4, Math.round(0.42 * Math.min(south.units.length, north.units.length))) + rng.below(2);
  const scenario: Scenario = {
    id: `generated:${seed}`,
    name: `Generated battle ${seed}`,
    first: rng.pick(SIDE_NAMES),
    terrain: terrainMap(ground),
    south: { ...south, banners },
    north: { ...north, banners },
  };
  const rules = RULE_MAKERS[mode](rng, scenario);
  // Stored runs know the battle of `generated:N` by its seed alone, so that keeps even an entry that can do nothing.
  return { ...scenario, rules: fitting(scenario, rules, mode === 'mixed') };
}

/** The battle that `generated:N` stands for. Where one battle is wanted, `generated` alone is `generated:1`. */
export function generatedNamed(name: string): Scenario | undefined {
  const match = /^generated(?::(.*))?$/i.exec(name.trim());
  if (!match) return undefined;
  const [, seed = '1'] = match;
  if (!/^\s*\d+$/.test(seed)) throw new InputError(`In "${name}", the seed must be a whole number, as in generated:7.`);
  return generateScenario(Number(seed));
}
