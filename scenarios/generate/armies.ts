import { HEXES, type Hex, hexName, rankOf, seenBy, xOf } from '../../env/board/hex.ts';
import type { Side } from '../../env/board/side.ts';
import { TERRAIN } from '../../env/board/terrain.ts';
import { TYPE_FIGURES, type UnitType } from '../../env/board/types.ts';
import type { Rng } from '../../env/random.ts';
import type { Army, UnitSetUp } from '../../env/scenario.ts';
import { between, chance } from './chance.ts';
import type { Ground } from './landscape.ts';

/** The troops that a people fields in each role, the commoner ones listed more often. */
interface People {
  name: string;
  leaders: string[];
  line: UnitType[];
  screen: UnitType[];
  wings: UnitType[];
  /** The share of its units on the wings. */
  horse: number;
}

// biome-ignore format: a table
export const PEOPLES: readonly People[] = [
  { name: 'Rome',     leaders: ['Fabius', 'Marcellus', 'Sulla'],       horse: 0.2,  line: ['MI', 'MI', 'MI', 'HI', 'AX'], screen: ['LI', 'LI', 'LI', 'LS', 'WM'], wings: ['MC', 'MC', 'LC'] },
  { name: 'Carthage', leaders: ['Hamilcar', 'Bomilcar', 'Gisco'],      horse: 0.3,  line: ['HI', 'MI', 'AX', 'AX', 'WA'], screen: ['LI', 'LS', 'LS', 'EL'],       wings: ['LC', 'LC', 'MC', 'HC', 'HCH'] },
  { name: 'Syracuse', leaders: ['Hiero', 'Gelon', 'Dion'],             horse: 0.2,  line: ['HI', 'HI', 'MI', 'AX', 'AX'], screen: ['LI', 'LB', 'LS', 'WM'],       wings: ['MC', 'LC'] },
  { name: 'Seleucia', leaders: ['Antiochus', 'Zeuxis', 'Molon'],       horse: 0.35, line: ['HI', 'HI', 'AX', 'AX'],       screen: ['LB', 'LI', 'EL'],             wings: ['CAT', 'HC', 'MC', 'LBC', 'HCH', 'CAM'] },
  { name: 'Gaul',     leaders: ['Brennus', 'Ambiorix', 'Commius'],     horse: 0.3,  line: ['WA', 'WA', 'WA', 'MI', 'AX'], screen: ['LI', 'LS', 'BCH'],            wings: ['MC', 'MC', 'HC', 'BCH'] },
  { name: 'Parthia',  leaders: ['Surena', 'Pacorus', 'Orodes'],        horse: 0.5,  line: ['CAT', 'CAT', 'AX', 'MI'],     screen: ['LBC', 'LB'],                  wings: ['LBC', 'LBC', 'CAT', 'CCM', 'CAM'] },
  { name: 'Iberia',   leaders: ['Viriathus', 'Indibilis', 'Mandonius'], horse: 0.25, line: ['AX', 'WA', 'MI', 'MI', 'HI'], screen: ['LI', 'LS', 'AX'],             wings: ['MC', 'LC'] },
];

/** Deploys about `size` units: a line in the centre, a screen before it, and horse on the wings. */
export function raiseArmy(rng: Rng, people: People, side: Side, size: number, ground: Ground): Army {
  const free = new Set(HEXES.filter((hex) => rankOf(side, hex) <= 3 && TERRAIN[ground[hex]].impassableTo === 0));
  /** The free hex nearest to a spot: `x` half hexes from the side's left edge, and `rank` rows from its baseline. */
  const take = (x: number, rank: number): string => {
    const gap = (hex: Hex) => Math.abs(xOf(seenBy(side, hex)) - x) + 2.6 * Math.abs(rankOf(side, hex) - rank);
    const hex = [...free].reduce((best, other) => (gap(other) < gap(best) ? other : best));
    free.delete(hex);
    return hexName(hex);
  };
  const deploy = (count: number, types: UnitType[], spot: (place: number) => [number, number]): UnitSetUp[] =>
    Array.from({ length: count }, (_, place) => ({ hex: take(...spot(place)), type: rng.pick(types) }));

  const centre = between(rng, 10, 14);
  const rank = between(rng, 1, 2);
  const horse = Math.max(2, Math.round(size * people.horse) + between(rng, -1, 1));
  const skirmishers = Math.max(1, Math.round(size * 0.22) + between(rng, -1, 0));
  const foot = Math.max(2, size - horse - skirmishers);
  const front = Math.min(foot, between(rng, 5, 8));
  const line = deploy(foot, people.line, (place) =>
    place < front ? [centre + 2 * place - front + 1, rank] : [centre + between(rng, -4, 4), rank - 1],
  );
  const screen = deploy(skirmishers, people.screen, (place) => [centre + 4 * place - 2 * skirmishers + 2, rank + 1]);
  const wings = deploy(horse, people.wings, (place) => [
    place % 2 === 0 ? between(rng, 2, 4) : between(rng, 20, 22),
    rank,
  ]);

  const guard = rng.pick(line);
  guard.tags = ['veteran'];
  if (chance(rng, 0.15)) guard.blocks = TYPE_FIGURES[guard.type].blocks + 1;
  const [general, ...officers] = rng.shuffle([...people.leaders]);
  line[front >> 1].leader = general;
  const army: Army = { name: people.name, hand: between(rng, 4, 6), banners: 1, units: [...line, ...screen, ...wings] };
  if (chance(rng, 0.8)) rng.pick(wings).leader = officers[0];
  if (chance(rng, 0.1)) army.leaders = [{ hex: take(centre, 0), name: officers[1] }];
  else if (size > 13 && chance(rng, 0.5)) line[0].leader = officers[1];
  return army;
}
