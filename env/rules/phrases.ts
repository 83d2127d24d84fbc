// Phrases that several rules word their entries with.
import type { Wording } from '../battle/wording.ts';

/** Nothing where any strength will do. */
export const whileStrong = (minBlocks: number) => (minBlocks > 1 ? ` while they have ${minBlocks} blocks or more` : '');

/** Nothing where any turn will do. */
export const fromItsTurn = (turn: number) => (turn > 1 ? `From its turn ${turn}, ` : '');

export const firstTurns = (turns: number) => (turns > 1 ? `first ${turns} turns` : 'first turn');

/** The hexes as the subject of "gives". */
export const eachOf = (hexes: string | string[], words: Wording) =>
  `${new Set([hexes].flat()).size > 1 ? 'Each of ' : ''}${words.hexes(hexes)}`;
