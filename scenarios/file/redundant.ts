// Entries that restate what is so already, or that a later one overrides. A designer may want them, so they are no problem.
import type { Battle } from '../../env/battle/battle.ts';
import { buildBattle } from '../../env/battle/compile.ts';
import type { Scenario } from '../../env/scenario.ts';

/** These do all their work through what `figuresOf` lists. */
// biome-ignore format: by the headings of the reference
const SETS_FIGURES = [
  'normal-dice', 'dice-against', 'ranged-fire', 'no-fire',
  'swords-hit', 'swords-miss', 'helmets-hit',
  'helmet-cap', 'leader-helmets', 'outlives-unit', 'bonus-attack',
  'movement',
  'retreat-distance', 'short-retreat', 'free-retreat', 'free-evasion', 'evade-through-friends', 'may-evade',
  'deck', 'opening-ban', 'opening-turns', 'rally-limit', 'wild-rally',
  'banner-value',
  'no-bonus-attack', 'no-extra-hex', 'no-ignored-swords', 'whole-deck',
];

function figuresOf({ profiles, terrain, deck, openingBan, wildRallyFaces, openingTurns, hooks }: Battle): string {
  const ground = terrain.map(({ name }) => name);
  const hookCounts = Object.values(hooks).map(({ length }) => length);
  return JSON.stringify([profiles, ground, deck, openingBan, wildRallyFaces, openingTurns, hookCounts]);
}

/** A sentence for each such entry that is in force. */
export function redundantEntries(scenario: Scenario): string[] {
  const { rules = [] } = scenario;
  const figuresWith = (entries: typeof rules) => figuresOf(buildBattle({ ...scenario, rules: entries }).battle);
  const figures = figuresWith(rules);
  return rules.flatMap(({ rule, optional }, place) =>
    !optional && SETS_FIGURES.includes(rule) && figuresWith(rules.toSpliced(place, 1)) === figures
      ? [`The battle is the same without entry ${place + 1}, "${rule}".`]
      : [],
  );
}
