import type { Lapse } from '../../agents/review/judge.ts';
import type { Review } from '../../agents/review/review.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { fixed, percent, signed, table } from './table.ts';

/** Lapses below this are left to the JSON. */
const LEAST_SHOWN = 0.02;

const points = (share: number) => fixed(1)(100 * share);
const change = (share: number) => signed(1)(100 * share);
const line = (actions: Lapse['played']) => actions.map(({ text }) => text).join(', ');

export function reviewText({ result, start, luck, skill, end, sides, turns }: Review, { scenario }: GameRecord) {
  const names = { south: scenario.south.name, north: scenario.north.name };
  const ending =
    result === null ? 'The game is not finished.' : result === 'draw' ? 'A draw.' : `${names[result]} won.`;
  const lapses = turns.flatMap(({ turn, lapses }) =>
    lapses
      .filter(({ loss }) => loss >= LEAST_SHOWN)
      .map(
        ({ side, loss, played, better }) =>
          `Turn ${turn}, ${names[side]} gave away ${points(loss)}.\n  Played: ${line(played)}\n  Better: ${line(better)}`,
      ),
  );
  const bySide = SIDE_NAMES.map((side) => {
    const { luck, loss, errorRate, grades } = sides[side];
    const counts = [grades.inaccuracy, grades.mistake, grades.blunder];
    return [names[side], change(luck), points(loss), points(errorRate), ...counts];
  });
  const byTurn = turns.map(({ turn, side, winChance, luck, loss, grade }) => {
    return [turn, names[side], grade, percent(winChance), change(luck), points(loss)];
  });
  return [
    `${ending} The chance for ${names.south} went from ${percent(start)} to ${percent(end)}: ` +
      `${change(luck)} by luck and ${change(skill)} by skill.\nFigures are percentage points of the chance to win.`,
    table([['', 'luck', 'given away', 'a turn', 'inaccuracies', 'mistakes', 'blunders'], ...bySide]),
    table([['turn', 'side', 'grade', `chance for ${names.south}`, 'luck', 'given away'], ...byTurn], 3),
    ...lapses,
  ].join('\n\n');
}
