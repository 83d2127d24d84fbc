import { at, element, label, shortened, tooltip } from '../../env/draw/markup.ts';
import { withCommas } from '../../env/text.ts';
import type { ElephantReport, FateSpread } from '../studies/elephants.ts';
import { percent } from '../text/table.ts';
import { COLOURS, figure, line, MARGIN, note, TOP } from './figure.ts';

const LEFT = 185;
const PITCH = 34;
const TALLEST = 56;
const PANEL = 104;

const TITLES = {
  panicked: 'Panicked at trumpets',
  killed: 'Killed',
  rampaging: 'Wounded, rampaging',
  veered: 'Veered',
  other: 'Other',
};

const centreOf = (count: number) => LEFT + (count + 0.5) * PITCH;

/** Drawn upward from its baseline. Each panel has its own scale, so the bars carry their figures. */
function panel({ fate, article, mean, histogram }: FateSpread, total: number): string[] {
  const most = Math.max(...histogram);
  const bars = histogram.flatMap((games, count) => {
    const [x, height, share] = [centreOf(count), (TALLEST * games) / most, games / total];
    const fill = count === article ? COLOURS.accent : COLOURS.data;
    const box = { x: x - PITCH / 2 + 2, y: -height, width: PITCH - 4, height, fill };
    const isLabelled = share >= 0.005 || count === article;
    const figures = share < 0.005 && games > 0 ? '<1%' : `${Math.round(100 * share)}%`;
    return [
      element('rect', box, tooltip(`${count}: ${percent(share)} of games`)),
      isLabelled ? note(figures, x, -height - 4, 'middle', fill) : '',
      count === article ? element('circle', { cx: x, cy: 11, r: 8.5, fill }) : '',
      note(String(count), x, 15, 'middle', count === article ? '#fff' : undefined),
    ];
  });
  return [
    label(TITLES[fate], { x: MARGIN, y: -36, 'font-weight': 'bold' }),
    note(`mean ${mean.toFixed(2)}`, MARGIN, -19, 'start', COLOURS.data),
    note(`article ${article}`, MARGIN, -4, 'start', COLOURS.accent),
    line(LEFT, 0, LEFT + histogram.length * PITCH, 0, COLOURS.faint),
    ...bars,
  ];
}

/** A histogram for each fate, with the article's count marked. */
export function elephantPlot({ fates, games, agent }: ElephantReport): string {
  const right = LEFT + fates[0].histogram.length * PITCH;
  const bottom = TOP + fates.length * PANEL;
  const panels = fates.map((spread, row) =>
    element('g', { transform: at(0, TOP + (row + 1) * PANEL - 24) }, ...panel(spread, games)),
  );
  return figure(
    'The fates of sixteen elephants after eight turns',
    `Share of ${withCommas(games)} games, ${shortened(agent, 30)} on both sides. Orange marks the article's single game.`,
    right + MARGIN,
    bottom + 28,
    [...panels, note('elephants in one game', (LEFT + right) / 2, bottom + 14)],
  );
}
