import { element, label, shortened } from '../../env/draw/markup.ts';
import { withCommas } from '../../env/text.ts';
import { signed } from '../text/table.ts';
import type { TournamentResult } from '../tournament.ts';
import { COLOURS, figure, line, MARGIN, note, TOP, ticksOver } from './figure.ts';

const WIDTH = 760;
const [LEFT, RIGHT] = [230, 670];
const ROW = 28;
const ARROW = 8;

/** Each player's rating as a dot on its interval. An open end is an arrow. */
export function ratingPlot({ ratings: raw, anchor, games }: TournamentResult): string {
  const ratings = raw.map((player) => ({ ...player, ...player.adjusted }));
  const ends = ratings.flatMap(({ low, rating, high }) => [low, rating, high]);
  const ticks = ticksOver(Math.min(...ends), Math.max(...ends));
  const across = (elo: number) => LEFT + ((RIGHT - LEFT) * (elo - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const bottom = TOP + ratings.length * ROW;
  const grid = ticks.flatMap((elo) => [
    line(across(elo), TOP, across(elo), bottom, elo === 0 ? COLOURS.faint : undefined),
    note(signed(0)(elo), across(elo), bottom + 16),
  ]);
  const rows = ratings.flatMap(({ name, rating, low, high, openEnd }, place) => {
    const y = TOP + (place + 0.5) * ROW;
    const colour = name === anchor ? COLOURS.accent : COLOURS.data;
    const [from, to] = [openEnd === 'low' ? LEFT : across(low), openEnd === 'high' ? RIGHT : across(high)];
    const [tip, back] = openEnd === 'low' ? [from, from + ARROW] : [to, to - ARROW];
    return [
      label(shortened(name, 28), { x: MARGIN, y: y + 4 }),
      line(from, y, to, y, colour, 2),
      ...(openEnd ? [-1, 1].map((way) => line(tip, y, back, y + (way * ARROW) / 2, colour, 2)) : []),
      element('circle', { cx: across(rating), cy: y, r: 4, fill: colour }),
      label(signed(0)(rating), { x: WIDTH - MARGIN, y: y + 4, 'text-anchor': 'end' }),
    ];
  });
  const caption = `Elo with 95% intervals, from ${withCommas(games)} games${raw[0].adjusted ? ', with the luck taken out' : ''}. ${shortened(anchor, 40)} is 0.`;
  return figure('Ratings', caption, WIDTH, bottom + 32, [...grid, ...rows]);
}
