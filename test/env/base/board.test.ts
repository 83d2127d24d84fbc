import { expect, test } from 'vitest';
import { distance } from '../../../env/board/hex.ts';
import { lineBetween } from '../../../env/board/lines.ts';
import { hasLineOfSight } from '../../../env/combat/targets.ts';
import { HEX_COUNT, hexName, parseHex, Rng } from '../../../env/index.ts';
import { ALL_HEXES, placeOf, sectionsOf, sightLines, walkFrom } from '../../support/geometry.ts';
import { optionsOf, play } from '../../support/table.ts';

const name = (hexes: number[]) => new Set(hexes.map(hexName));

test('the board has 113 hexes, and distance is the shortest walk', () => {
  expect(Array.from({ length: HEX_COUNT }, (_, hex) => hexName(hex))).toEqual(ALL_HEXES);
  for (const from of ALL_HEXES) {
    const steps = walkFrom(from);
    expect(ALL_HEXES.map((to) => distance(parseHex(from), parseHex(to)))).toEqual(ALL_HEXES.map((to) => steps.get(to)));
  }
});

test('every line within a war machine’s range meets the hexes that a walk along it does', () => {
  for (const from of ['A1', 'B1', 'C13', 'D6', 'E7', 'H12', 'I7']) {
    for (const [to, gap] of walkFrom(from)) {
      if (gap < 2 || gap > 6) continue;
      const [left, right] = sightLines(from, to);
      const { crossed, grazedLeft, grazedRight } = lineBetween(parseHex(from), parseHex(to));
      const met = [name([...crossed, ...grazedLeft]), name([...crossed, ...grazedRight])];
      expect(met, `${from} to ${to}`).toEqual([new Set(left), new Set(right)]);
    }
  }
});

test('sight is clear if a walk just left or just right of the line meets no obstruction', () => {
  const rng = new Rng(1);
  const blocking = ['hill', 'forest', 'camp', 'wall', 'fortified-wall', 'steep-hill'];
  const open = ['broken', 'marsh', 'ford', 'bridge', 'river', 'seacoast', 'lake'];
  const seen = { true: 0, false: 0, plateau: 0 };
  for (let board = 0; board < 60; board++) {
    const hexes = rng.shuffle([...ALL_HEXES]);
    const terrain: Record<string, string[]> = { [rng.pick(['hill', 'wall'])]: hexes.splice(0, rng.pick([5, 30, 60])) };
    for (const kind of [...blocking, ...open]) terrain[kind] ??= hexes.splice(0, 2);
    const pieces = rng.shuffle([...hexes, ...terrain.hill]).slice(0, 4);
    const { state } = play({
      south: `${pieces[0]} MI, ${pieces[1]} leader`,
      north: `${pieces[2]} MI, ${pieces[3]} leader`,
      reserves: false,
      terrain: Object.fromEntries(Object.entries(terrain).map(([kind, list]) => [kind, list.join(' ')])),
    });
    for (let pair = 0; pair < 40; pair++) {
      const from = rng.pick(ALL_HEXES);
      const [to] = rng.pick([...walkFrom(from)].filter(([, gap]) => gap >= 2 && gap <= 6));
      const height = walkFrom(from, [terrain.hill, terrain.wall].find((list) => list.includes(from)) ?? []);
      const isOnPlateau = (hex: string) => height.has(to) && height.has(hex);
      const obstructs = (hex: string) =>
        hex === 'off' ||
        pieces.includes(hex) ||
        (blocking.some((kind) => terrain[kind].includes(hex)) && !isOnPlateau(hex));
      const isClear = sightLines(from, to).some((line) => !line.some(obstructs));
      expect(hasLineOfSight(state, parseHex(from), parseHex(to)), `board ${board}, ${from} to ${to}`).toBe(isClear);
      seen[isClear && height.has(to) ? 'plateau' : `${isClear}`]++;
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});

test.each([
  ['the edge of the board is an obstruction', 'C1', 'E1', { forest: 'D1' }, false],
  ['obstructions on the two sides of a long line need not touch', 'C7', 'G7', { forest: 'D6 F7' }, false],
  ['two on one side do not block', 'C7', 'G7', { forest: 'D6 F6' }, true],
  ['from below, the near edge of a hill is seen', 'E5', 'E7', { hill: 'E7 E8' }, true],
  ['and the hex behind it is not', 'E5', 'E8', { hill: 'E7 E8' }, false],
  ['a plateau is open', 'E5', 'E8', { hill: 'E5 E6 E7 E8' }, true],
  ['one hill is seen from another across a valley', 'E5', 'E8', { hill: 'E5 E8' }, true],
  ['but not over a hex of either', 'E5', 'E8', { hill: 'E5 E6 E8' }, false],
  ['a wall is open along its top', 'E5', 'E8', { wall: 'E5 E6 E7 E8' }, true],
  ['a rampart hides nothing', 'E5', 'E7', { rampart: 'E6 W E' }, true],
])('%s', (_title, from, to, terrain, isSeen) => {
  play(
    { south: `${from} WM`, north: `${to} MI`, terrain },
    `orders ${from}; battles; ? ${isSeen ? 'can' : 'cannot'} select ${from}`,
  );
});

/** Tries every way of giving each piece to one of its sections. */
function canShareOut([first, ...rest]: string[][], spare: Record<string, number>): boolean {
  return (
    !first ||
    first.some((section) => spare[section] > 0 && canShareOut(rest, { ...spare, [section]: spare[section] - 1 }))
  );
}

const SECTION_CARDS = [
  ['coordinated-attack', { left: 1, center: 1, right: 1 }],
  ['out-flanked', { left: 2, right: 2 }],
  ...['two', 'three', 'four'].flatMap((word, place) =>
    ['left', 'center', 'right'].map((section) => [`order-${word}-units-${section}`, { [section]: place + 2 }]),
  ),
] as [string, Record<string, number>][];

test.each(SECTION_CARDS)('%s offers a piece exactly when the orders could still be shared out', (card, limits) => {
  const hexes = ['B4', 'D4', 'C4', 'A5', 'C5', 'E5', 'B5', 'C7', 'B8', 'A9', 'C9', 'E9', 'B9', 'D9', 'C10'];
  const army = hexes.map((hex) => `${hex} MI`).join();
  for (const [first, other] of [
    ['south', 'north'],
    ['north', 'south'],
  ] as const) {
    const visit = (game, given: string[]) => {
      const fits = (hex: string) =>
        canShareOut(
          [...given, hex].map((each) => sectionsOf(each, first)),
          limits,
        );
      const open = hexes.filter((hex) => !given.includes(hex) && fits(hex));
      expect(optionsOf(game), `after ${given}`).toEqual([...open.map((hex) => `order ${hex}`), 'done']);
      // One piece from each part and each dividing line stands for the rest.
      for (const hex of new Map(open.map((each) => [sectionsOf(each, first).join(), each])).values()) {
        const next = game.clone();
        next.step(`order ${hex}`);
        visit(next, [...given, hex]);
      }
    };
    visit(play({ first, [first]: army, [other]: 'I7 HI', reserves: false }, `card ${card}`), []);
  }
});

test('each section has 41 hexes, and ten lie on a dividing line', () => {
  const orderable = ['left', 'center', 'right'].map((section) =>
    ALL_HEXES.filter((hex) => {
      const north = placeOf(hex)[1] > 4 ? 'A7 HI' : 'I7 HI';
      return (
        optionsOf(play({ south: `${hex} MI`, north, reserves: false }, `card order-two-units-${section}`)).length > 1
      );
    }),
  );
  expect(orderable.map((hexes) => hexes.length)).toEqual([41, 41, 41]);
  const lines = ALL_HEXES.filter((hex) => orderable.filter((hexes) => hexes.includes(hex)).length === 2);
  expect(lines).toEqual([...'ACEGI'].flatMap((row) => [`${row}5`, `${row}9`]));
});
