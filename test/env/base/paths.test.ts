// The engine's searches against a plain listing of every path, on cluttered random boards.

import { expect, test } from 'vitest';
import { type Game, Rng } from '../../../env/index.ts';
import { codeDice } from '../../../env/play/dice.ts';
import { ALL_HEXES, neighbours, rearHexes, walkFrom } from '../../support/geometry.ts';
import { optionsOf, play } from '../../support/table.ts';
import { UNIT_ROWS } from '../../support/unit-table.ts';

const BOARDS = 300;
const GROUND = [
  'hill',
  'forest',
  'broken',
  'marsh',
  'marsh',
  'ford',
  'bridge',
  'camp',
  'wall',
  'lake',
  'river',
  'seacoast',
  'steep-hill',
  'fortified-wall',
];
const LEADER = { type: 'leader', kind: 'leader', move: 3 };

/** A board seen by one South piece on `start`. `fixed` are hexes to leave clear. */
function clutter(rng: Rng, start: string, mover, fixed: string[] = []) {
  const ground = new Map<string, string>();
  const pieces = new Map<string, { side: string; unit: boolean; leader: boolean }>();
  const isMounted = mover.kind !== 'foot' && mover !== LEADER;
  const isImpassable = (hex: string) =>
    GROUND.indexOf(ground.get(hex)) > GROUND.indexOf('wall') ||
    (ground.get(hex) === 'wall' && isMounted) ||
    (mover.type === 'WM' && ['broken', 'marsh', 'wall'].includes(ground.get(hex)));
  const leaders = { south: 1, north: 0 };
  for (const [hex, gap] of rng.shuffle([...walkFrom(start)])) {
    if (gap > 4 || fixed.includes(hex) || hex === 'A1' || hex === 'I13') continue;
    if (rng.float() < 0.3) ground.set(hex, rng.pick(GROUND));
    if (hex === start && isImpassable(hex)) ground.delete(hex);
    if (hex === start || rng.float() > 0.25 || GROUND.indexOf(ground.get(hex)) > GROUND.indexOf('wall')) continue;
    const side = rng.pick(['south', 'north']);
    const leader = rng.float() < 0.4 && ++leaders[side] < 7;
    pieces.set(hex, { side, leader, unit: !leader || rng.float() < 0.3 });
  }
  const army = (side: string) =>
    [...pieces].flatMap(([hex, piece]) =>
      piece.side === side ? `${hex} ${[piece.unit && 'MI', piece.leader && 'leader'].filter(Boolean).join('+')}` : [],
    );
  const terrain = {};
  for (const [hex, kind] of ground) terrain[kind] = terrain[kind] ? `${terrain[kind]} ${hex}` : hex;
  pieces
    .set('A1', { side: 'south', unit: true, leader: false })
    .set('I13', { side: 'north', unit: true, leader: false });
  const isLed = mover !== LEADER && rng.float() < 0.3;
  const south = [`${start} ${mover.type}${isLed ? '+leader' : ''}`, ...army('south')].join();
  const isLoneFriend = (hex: string) => pieces.get(hex)?.side === 'south' && !pieces.get(hex).unit;
  const hasRoom = (hex: string) => {
    const piece = pieces.get(hex);
    return !piece || (mover === LEADER ? piece.side === 'south' && !piece.leader : isLoneFriend(hex) && !isLed);
  };
  const holds = (hex: string, side: string) => pieces.get(hex)?.side === side && pieces.get(hex).unit;
  return {
    ground,
    pieces,
    isMounted,
    isImpassable,
    isLoneFriend,
    hasRoom,
    holds,
    south,
    north: army('north'),
    terrain,
  };
}

/** Every path of 1 to `length` steps. */
function pathsFrom(
  start: string,
  length: number,
  next: (path: string[], from: string) => string[],
  path: string[] = [],
): string[][] {
  if (path.length === length) return [];
  return next(path, path.at(-1) ?? start).flatMap((hex) => [
    [...path, hex],
    ...pathsFrom(start, length, next, [...path, hex]),
  ]);
}

/** The paths that can be taken from the pending decision, through any questions about the way. */
function pathsOnOffer(game: Game): string[][] {
  return game.legalActions().flatMap((action) => {
    const next = game.clone();
    // Swords harm nobody on the way, so every path is walked to its end.
    next.state.scriptedDice = codeDice(new Array(60).fill('sword'));
    next.step(action);
    const path = next
      .events()
      .slice(game.events().length)
      .flatMap((event) => (event.type === 'travel' ? event.path : []));
    return path.length > 0 ? [path] : pathsOnOffer(next);
  });
}

/** Paths differ in where they end, and in the hexes where dice are rolled. Each kind must be offered once, by a legal path. */
function expectPaths(offered: string[][], legal: string[][], isRisky: (hex: string) => boolean, board: unknown) {
  const gist = (path: string[]) => `${path.at(-1)} by ${path.filter(isRisky)}`;
  expect(offered.map(gist).sort(), JSON.stringify(board)).toEqual([...new Set(legal.map(gist))].sort());
  expect(legal.map(String)).toEqual(expect.arrayContaining(offered.map(String)));
}

const STARTS = ALL_HEXES.filter((hex) => /^[B-G]([3-9]|10)$/.test(hex));

function allowance(mover, card: string): number {
  if (card === 'line-command') return 1;
  if (card === 'double-time' && mover.type !== 'WM') return mover.type === 'WA' ? 3 : 2;
  if (card === 'mounted-charge' && mover.colour === 'red') return 3;
  return mover.type === 'WA' ? 2 : mover.move;
}

test('an ordered piece is offered each hex that it can reach, by a shortest path', () => {
  const rng = new Rng(2);
  for (let trial = 0; trial < 2 * BOARDS; trial++) {
    const mover = rng.pick([
      ...UNIT_ROWS,
      LEADER,
      LEADER,
      ...UNIT_ROWS.filter(({ type }) => type === 'WA' || type === 'AX'),
    ]);
    const start = rng.pick(STARTS);
    const board = clutter(rng, start, mover);
    const isLight = mover.kind === 'foot' && mover.colour === 'green';
    const cards = mover.kind === 'foot' ? ['line-command', 'double-time'] : board.isMounted ? ['mounted-charge'] : [];
    const card = rng.pick([
      'coordinated-attack',
      ...cards,
      ...(isLight ? ['order-light-troops', 'move-fire-move'] : []),
    ]);
    const passes = card === 'order-light-troops' || card === 'move-fire-move';
    const stops = (hex: string) =>
      ['forest', 'marsh', 'ford', 'wall', ...(mover.kind === 'foot' ? [] : ['broken'])].includes(
        board.ground.get(hex),
      ) ||
      (mover !== LEADER && board.isLoneFriend(hex));
    const length = ['marsh', 'wall'].includes(board.ground.get(start)) ? 1 : allowance(mover, card);
    const paths = pathsFrom(start, length, (path, from) =>
      path.length > 0 && stops(from)
        ? []
        : neighbours(from).filter((hex) => {
            if (hex === start || board.isImpassable(hex) || (board.ground.get(hex) === 'wall' && path.length > 0))
              return false;
            if (mover === LEADER) return board.pieces.get(hex)?.side !== 'north';
            return board.hasRoom(hex) || (passes && path.length === 0 && board.holds(hex, 'south'));
          }),
    ).filter(
      (path) =>
        board.hasRoom(path.at(-1)) &&
        (mover.type !== 'WA' || path.length === 1 || neighbours(path.at(-1)).some((hex) => board.holds(hex, 'north'))),
    );
    const shortest = paths.filter(
      (path) => !paths.some((other) => other.at(-1) === path.at(-1) && other.length < path.length),
    );
    const setUp = { south: board.south, north: board.north.join(), terrain: board.terrain };
    const game = play(
      setUp,
      `card ${card}; orders ${start}; ${paths.length > 0 ? `select ${start}` : '? options done'}`,
    );
    if (paths.length > 0) expectPaths(pathsOnOffer(game), shortest, () => false, { card, ...setUp });
  }
});

/** A South piece, attacked from the row in front by light infantry. */
function attacked(rng: Rng, mover) {
  const start = rng.pick(STARTS);
  const [attacker] = neighbours(start, ['NE']);
  const board = clutter(rng, start, mover, [start, attacker]);
  const setUp = {
    first: 'north' as const,
    south: board.south,
    north: [`${attacker} LI`, ...board.north].join(),
    terrain: board.terrain,
  };
  const withdrawals = (length: number) =>
    pathsFrom(start, length, (_, from) =>
      board.isLoneFriend(from)
        ? []
        : rearHexes(from, 'south').filter((hex) => board.hasRoom(hex) && !board.isImpassable(hex)),
    );
  const isMarsh = (hex: string) => board.ground.get(hex) === 'marsh';
  return { ...board, start, setUp, attack: `${attacker} attacks ${start}`, withdrawals, isMarsh };
}

const longest = (paths: string[][]) => paths.filter((path) => paths.every((other) => other.length <= path.length));

test('a retreat is offered every complete path, or else every longest one', () => {
  const rng = new Rng(3);
  for (let trial = 0; trial < BOARDS; trial++) {
    const mover = rng.pick(UNIT_ROWS.filter(({ type }) => type !== 'EL'));
    const { setUp, attack, withdrawals, isLoneFriend, isMarsh } = attacked(rng, mover);
    const flags = rng.pick([1, 2]);
    const paths = withdrawals(flags * mover.retreat);
    if (paths.length === 0) continue;
    const complete = paths.filter((path) => path.length === flags * mover.retreat || isLoneFriend(path.at(-1)));
    const game = play(setUp, `${attack} [flag ${flags === 2 ? 'flag' : 'sword'}]`);
    if (optionsOf(game).includes('ignore 0')) game.step('ignore 0');
    expectPaths(pathsOnOffer(game), complete.length > 0 ? complete : longest(paths), isMarsh, setUp);
  }
});

test('an evader is offered two steps where it can, one where it cannot, and any lone leader', () => {
  const rng = new Rng(4);
  for (let trial = 0; trial < BOARDS; trial++) {
    const { setUp, attack, withdrawals, isLoneFriend, isMarsh } = attacked(
      rng,
      rng.pick(UNIT_ROWS.filter(({ evades }) => evades !== 'nobody')),
    );
    const paths = withdrawals(2);
    const game = play(setUp, `${attack}; ${paths.length > 0 ? 'evade [sword sword]' : '? cannot evade'}`);
    const legal = [...longest(paths), ...paths.filter((path) => isLoneFriend(path.at(-1)))];
    if (paths.length > 0) expectPaths(pathsOnOffer(game), legal, isMarsh, setUp);
  }
});

test('a leader is offered every end within three steps, by each way past enemies and marsh', () => {
  const rng = new Rng(5);
  for (let trial = 0; trial < BOARDS; trial++) {
    const { start, setUp, attack, isImpassable, hasRoom, holds, isMarsh } = attacked(rng, LEADER);
    const paths = pathsFrom(start, 3, (_, from) =>
      from === 'off' ? [] : from[0] === 'A' ? ['off'] : rearHexes(from, 'south').filter((hex) => !isImpassable(hex)),
    ).filter((path) => hasRoom(path.at(-1)));
    const game = play(setUp, `${attack} [sword sword]; ? banners 0-${paths.length > 0 ? 0 : 1}`);
    if (paths.length > 0) expectPaths(pathsOnOffer(game), paths, (hex) => isMarsh(hex) || holds(hex, 'north'), setUp);
  }
});

test('the groups that Double Time can order are the linked sets of up to four', () => {
  const rng = new Rng(6);
  for (let trial = 0; trial < 10; trial++) {
    const hexes = rng.shuffle([...walkFrom('D7').keys()].slice(0, 14)).slice(0, 8);
    const found = new Set<string>();
    const visit = (game: Game, group: string[]) => {
      if (found.has(group.join())) return;
      found.add(group.join());
      for (const order of optionsOf(game).slice(0, -1)) {
        const next = game.clone();
        next.step(order);
        visit(next, [...group, order.slice(6)].sort());
      }
    };
    visit(
      play({ south: hexes.map((hex) => `${hex} MI`).join(), north: 'I7 HI', reserves: false }, 'card double-time'),
      [],
    );
    hexes.sort();
    const subsets = Array.from({ length: 256 }, (_, bits) => hexes.filter((_hex, bit) => (bits >> bit) & 1));
    const linked = subsets.filter(
      (set) => set.length === 0 || (set.length <= 4 && walkFrom(set[0], set).size === set.length),
    );
    expect(found).toEqual(new Set(linked.map(String)));
  }
});
