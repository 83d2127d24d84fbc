import { compileBattle } from '../../env/battle/compile.ts';
import { opponent, SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { explainRules } from '../../env/rules/explain.ts';
import type { Scenario } from '../../env/scenario.ts';

/** Which of a battle's rule entries a figure is about, and whom that entry concerns. */
export interface RuleSubject {
  /** Its place among the battle's `rules`, from 1. */
  entry: number;
  side: SideName | 'both';
  /** The types of the pieces that it picks. Empty if it picks none, or all the units of its side. */
  types: string[];
}

/** By the label of each entry in force. */
export function ruleSubjects(scenario: Scenario): Map<string, RuleSubject> {
  const { rules, profiles } = compileBattle(scenario);
  const entries = [...rules.values()].map((entry) => (scenario.rules ?? []).indexOf(entry) + 1);
  return new Map(
    explainRules(scenario).map(({ label, terms, pieces }, place) => {
      const picked = pieces.map((piece) => profiles[piece]);
      // A rule that picks only its targets belongs to their enemy.
      if (terms.find(({ isSelector }) => isSelector)?.name === 'targets' && picked.length > 0)
        return [label, { entry: entries[place], side: SIDE_NAMES[opponent(picked[0].side)], types: [] }];
      const named = SIDE_NAMES.filter((side) => terms.some(({ name, value }) => name === 'side' && value === side));
      const sides = named.length > 0 ? named : [...new Set(picked.map(({ side }) => SIDE_NAMES[side]))];
      const units = profiles.filter(({ side, type }) => sides.includes(SIDE_NAMES[side]) && type !== 'leader');
      const types = units.every((unit) => picked.includes(unit)) ? [] : [...new Set(picked.map(({ type }) => type))];
      return [label, { entry: entries[place], side: sides.length === 1 ? sides[0] : 'both', types }];
    }),
  );
}
