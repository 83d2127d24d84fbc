import { hexNamed } from '../../env/battle/profile.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { BOARD_HEIGHT, BOARD_WIDTH, drawGround, hexPath, onHex } from '../../env/draw/ground.ts';
import { at, element, label, shortened } from '../../env/draw/markup.ts';
import { SIDE_COLOURS } from '../../env/draw/pieces.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { Balance } from '../studies/balance.ts';
import { COLOURS, figure, MARGIN, TOP } from './figure.ts';

/** The board, shaded by how many units died in each hex. North's losses stand above south's. */
export function deathPlot(report: Balance): string {
  const { deaths, games, agent, name, scenario = {} as Scenario } = report;
  const most = Math.max(...Object.values(deaths).map(({ south, north }) => south + north));
  const hexes = Object.entries(deaths).map(([hex, lost]) => {
    const opacity = ((0.65 * (lost.south + lost.north)) / most).toFixed(2);
    const figures = SIDE_NAMES.map((side) => {
      const rate = Math.round((100 * lost[side]) / games);
      const style = { y: side === 'north' ? -3 : 17, fill: SIDE_COLOURS[side], 'font-size': 15, 'font-weight': 'bold' };
      return rate > 0 ? label(String(rate), style) : '';
    });
    const shade = element('path', { d: hexPath(2), fill: COLOURS.accent, opacity });
    return element('g', { transform: onHex(hexNamed(hex)) }, shade, ...figures);
  });
  // Faded, so that terrain is not taken for shading.
  const ground = element('g', { opacity: 0.45 }, drawGround(scenario));
  const [south, north] = SIDE_NAMES.map((side) => shortened(report[side].name, 20));
  return figure(
    `${shortened(name, 60)}: where units died`,
    `Units lost per 100 games: ${north} above, ${south} below. ${games} games, ${shortened(agent, 30)} on both sides.`,
    BOARD_WIDTH + 2 * MARGIN,
    TOP + BOARD_HEIGHT + MARGIN,
    [element('g', { transform: at(MARGIN, TOP), 'text-anchor': 'middle' }, ground, ...hexes)],
  );
}
