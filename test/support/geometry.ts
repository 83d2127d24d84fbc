// The board worked out afresh from its description, by hex name, as a check on the engine's tables.

export const ROWS = 'ABCDEFGHI';
export const ALL_HEXES = [...ROWS].flatMap((row, y) => Array.from({ length: 13 - (y % 2) }, (_, n) => row + (n + 1)));
export const STEPS = { E: [2, 0], NE: [1, 1], NW: [-1, 1], W: [-2, 0], SW: [-1, -1], SE: [1, -1] };

/** Half hexes from the west edge, and rows from South's baseline. */
export function placeOf(hex: string): number[] {
  const y = ROWS.indexOf(hex[0]);
  return [2 * Number(hex.slice(1)) - 2 + (y % 2), y];
}

const NAMES = new Map(ALL_HEXES.map((hex) => [placeOf(hex).join(), hex]));
const hexAtPlace = (x: number, y: number) => NAMES.get(`${x},${y}`);

export function neighbours(hex: string, directions = Object.keys(STEPS)): string[] {
  const [x, y] = placeOf(hex);
  return directions.flatMap((name) => hexAtPlace(x + STEPS[name][0], y + STEPS[name][1]) ?? []);
}

export const rearHexes = (hex: string, side: string) => neighbours(hex, side === 'south' ? ['SW', 'SE'] : ['NW', 'NE']);

/** Steps from `start` to each hex that can be reached without leaving `among`. */
export function walkFrom(start: string, among = ALL_HEXES): Map<string, number> {
  const steps = new Map([[start, 0]]);
  for (const [hex, count] of steps)
    for (const next of neighbours(hex)) if (!steps.has(next) && among.includes(next)) steps.set(next, count + 1);
  return steps;
}

export function sectionsOf(hex: string, side: string): string[] {
  const x = side === 'south' ? placeOf(hex)[0] : 24 - placeOf(hex)[0];
  return [x <= 8 && 'left', x >= 8 && x <= 16 && 'center', x >= 16 && 'right'].filter(Boolean) as string[];
}

/** The hex whose centre is nearest to a point of the real plane, or 'off'. */
function hexUnder(x: number, y: number): string {
  const row = Math.floor(y / Math.sqrt(3));
  const centres = [row, row + 1].map((at) => [2 * Math.round((x - (at & 1)) / 2) + (at & 1), at]);
  const [one, other] = centres.map(([cx, cy]) => Math.hypot(x - cx, y - cy * Math.sqrt(3)));
  const [cx, cy] = centres[one < other ? 0 : 1];
  return hexAtPlace(cx, cy) ?? 'off';
}

/** The hexes met, in order, by walking in small steps a hair to the left of the line between two centres, and to its right. */
export function sightLines(from: string, to: string): string[][] {
  const [[x, y], [endX, endY]] = [from, to].map(placeOf);
  const [dx, dy] = [endX - x, (endY - y) * Math.sqrt(3)];
  const samples = 997;
  return [1e-9, -1e-9].map((aside) => {
    const met = new Set<string>();
    for (let sample = 0; sample < samples; sample++) {
      const part = (sample + Math.SQRT1_2) / samples;
      met.add(hexUnder(x + part * dx - aside * dy, y * Math.sqrt(3) + part * dy + aside * dx));
    }
    return [...met].filter((hex) => hex !== from && hex !== to);
  });
}
