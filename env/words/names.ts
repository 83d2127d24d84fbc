// What pieces are called, and verbs that agree with them.
import { compileBattle } from '../battle/compile.ts';
import type { Piece } from '../battle/profile.ts';
import { properName } from '../battle/wording.ts';
import { SIDE_NAMES } from '../board/side.ts';
import { TYPE_FIGURES } from '../board/types.ts';
import type { Scenario } from '../scenario.ts';
import { singular } from '../text.ts';

/** What one event says. */
export interface Clause {
  /** The subject, and where it stands. With none, the phrase is a whole sentence. */
  piece?: Piece;
  hex?: string;
  /** Begins with a verb in the plural. */
  phrase: string;
  /** What came of a roll. */
  outcome?: string;
}

export const profileOf = (scenario: Scenario, piece: Piece) => compileBattle(scenario).profiles[piece];

function nameOf(scenario: Scenario, piece: Piece): string | undefined {
  const profile = profileOf(scenario, piece);
  return profile.type === 'leader' ? properName(profile) : undefined;
}

/** "heavy infantry", or a leader's name. */
export function shortName(scenario: Scenario, piece: Piece): string {
  return nameOf(scenario, piece) ?? TYPE_FIGURES[profileOf(scenario, piece).type].title;
}

/** "Rome's heavy infantry on C7", or a leader's name in place of the first three words. */
export function pieceName(scenario: Scenario, piece: Piece, hex = 'off'): string {
  const army = scenario[SIDE_NAMES[profileOf(scenario, piece).side]].name;
  return `${nameOf(scenario, piece) ?? `${army}'s ${shortName(scenario, piece)}`}${hex === 'off' ? '' : ` on ${hex}`}`;
}

/** Clauses about one piece, as one sentence with no full stop. */
export function sentenceOf(scenario: Scenario, clauses: Clause[]): string {
  const [{ piece, hex, phrase }] = clauses;
  if (piece === undefined) return phrase;
  const isPlural = profileOf(scenario, piece).type === 'WA';
  const phrases = clauses.map((clause) => (isPlural ? clause.phrase : singular(clause.phrase)));
  if (phrases.length > 1) phrases.push(`and ${phrases.pop()}`);
  return `${pieceName(scenario, piece, hex)} ${phrases.join(', ')}`;
}
