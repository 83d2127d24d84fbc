import { drawing, HEX_COUNT, hexName, parseHex, parseSide, type SideName, seenBy } from '../../env/index.ts';

export const HEX_NAMES = Array.from({ length: HEX_COUNT }, (_, hex) => hexName(hex));

/** The centre of a hex, with the board turned so that `bottom` sits at the bottom. */
export const pointOf = (bottom: SideName, hex: string) =>
  drawing.centreOf(seenBy(parseSide(bottom), parseHex(hex) as number));

export const placeOf = (bottom: SideName, hex: string) =>
  `translate(${pointOf(bottom, hex).map(Math.round).join(' ')})`;

/** Where the arrow keys aim. Up and down lean by turns, so that they keep to one file. */
export function hexToward(bottom: SideName, from: string, key: string): string | undefined {
  const lean = 'ACEGI'.includes(from[0]) ? 5 : -5;
  const aim = { ArrowLeft: [-73, 0], ArrowRight: [73, 0], ArrowUp: [lean, -63], ArrowDown: [lean, 63] }[key];
  if (!aim) return undefined;
  const [x, y] = pointOf(bottom, from);
  const gap = (hex: string) => Math.hypot(pointOf(bottom, hex)[0] - x - aim[0], pointOf(bottom, hex)[1] - y - aim[1]);
  const nearest = HEX_NAMES.reduce((best, hex) => (gap(hex) < gap(best) ? hex : best));
  return gap(nearest) < 45 ? nearest : from;
}
