import { loadScenario } from '../../../../scenarios/index.ts';
import type { Position, RuleCase, Sheet } from '../sheet.ts';
import { BLOW, NORTH_BLOW } from './common.ts';

/** An elephant within earshot, and a wounded one far from anybody, as their owner's turn begins. */
export const NEAR: Position = { first: 'north', south: 'C7 HI', north: 'E7 EL' };
export const WOUNDED: Position = { first: 'north', north: 'E7 EL 1' };
const BEHIND: Position = { ...NEAR, north: 'E7 EL, F7 MI' };
const FAR: Position = { first: 'north', south: 'D7 HI', north: 'G7 EL' };
const NEAR_AT_THE_END: Position = { ...FAR, south: 'C7 HI' };
const MISS = '[green*4]';

// biome-ignore format: a table
const tempers: RuleCase[] = [
  ['ZAM-1 an unsteady elephant takes no order, but battles back and obeys flags', { ...NEAR, south: 'D7 HI' }, `
    [3]; card order-three-units-center; ? options done; pass; ${BLOW} [green*5]; battle back ${MISS}; pass [1]; pass
    ${BLOW} [flag green*4]; trample D7 [green*2]; retreat F7`],
  ['ZAM-1 it gives no support', { ...NEAR, south: 'D5 HI', north: 'E7 EL, E6 MI, F6 MI' }, '[3]; pass; D5 attacks E6 [flag green*4]; ? decision retreat'],
  ['ZAM-1 its leader is left behind', { ...NEAR, north: 'E7 EL+leader' }, '[1] [1]; ? E7 leader, F7 EL'],
  ['ZAM-2 elephants are taken front rank first, then lowest column, before the card', { ...WOUNDED, north: 'F3 EL 1, E9 EL 1, E5 EL 1', fires: 2 }, `
    [1] [4] [1] [4] [2] [4] [1]; ? F5 EL, E9 EL, E3 EL; ? decision card`],
  ['ZAM-2 the wounded test comes before the trumpets', { ...NEAR, north: 'E7 EL 1' }, '[4] [3]; ? marks E7 tested balked'],
  ['ZAM-3 the test comes in the first hex in range, where a balk stops it and ends its order', { ...FAR, fires: 1 }, 'G7 moves E7; via F7 [3]; ? F7 EL, E7 empty; battles; ? options done'],
  ['ZAM-3 a panic or a veer starts from that hex', FAR, 'G7 moves E7; via F6 [1] [1]; ? G6 EL'],
  ['ZAM-3 the first hex in range may be the last of the move', NEAR_AT_THE_END, 'G7 moves E7 [3]; ? marks E7 tested balked'],
  ['ZAM-3 a move through the edge of the range brings it too', { ...NEAR, south: 'D7 HI', north: 'G8 EL' }, 'G8 moves F9; ? options direct, via F8; via F8 [3]; ? F8 EL'],
  ['ZAM-3 a leader whom it never reaches keeps his order', { ...FAR, north: 'G7 EL, E7 leader' }, 'orders G7 E7; G7 moves E7; via F7 [3]; ? options select E7, done'],
  ['ZAM-3 so does an advance, with no bonus attack', { ...NEAR, south: 'D7 MC 1, D6 MC, B7 HI' }, `${NORTH_BLOW} [blue green*3]; advance [3]; ? decision battles`],
  ['ZAM-3 no line of sight is needed', { ...NEAR, terrain: { forest: 'D6 D7' } }, '[3]; ? marks E7 tested balked'],
  ["ZAM-4 panic is a run at six o'clock", { ...NEAR, fires: 1 }, '[1] [6]; ? G7 EL; ? marks G7 tested panicked'],
  ['ZAM-5 a veer ignores terrain', { ...NEAR, terrain: { forest: 'E8', marsh: 'E9' }, fires: 1 }, '[2] [1] [6]; ? E9 EL 2'],
  ['ZAM-5 it stops short of a friend', { ...NEAR, north: 'E7 EL, E9 MI' }, '[2] [1] [6]; ? E8 EL; ? marks E9'],
  ['ZAM-5 of a river', { ...NEAR, terrain: { river: 'E8' } }, '[2] [1] [6]; ? E7 EL'],
  ['ZAM-5 and of the edge', { ...NEAR, south: 'C12 HI', north: 'E12 EL' }, '[2] [1] [6]; ? E13 EL'],
  ['ZAM-5 it fights an enemy that stops it, with no disorder and no roll to collide', { ...NEAR, south: 'C7 HI, E9 MC' }, `[2] [1] [6] [blue green*3] [red*2 green]; ? E8 EL 1, E9 MC 2; ? marks E9`],
  ['ZAM-6 a balked elephant stays where it is', { ...NEAR, fires: 1 }, '[3]; ? E7 EL; ? marks E7 tested balked'],
  ['ZAM-7 it tries each turn to recover, and may then be ordered', { ...NEAR, fires: 2 }, '[3]; pass 2 [2]; ? marks E7 tested balked; pass 2 [3]; ? marks E7 tested; orders E7'],
  ['ZAM-7 a veering one that fails goes on the same way', NEAR, '[2] [3] [1]; ? D7 EL; pass 2 [2] [1]; ? C8 EL; pass 2 [3]; ? marks C8 tested'],
  ['ZAM-8 the wounded test switches between panic and rampage, and never calms', { ...WOUNDED, fires: 2 }, `
    [4]; ? marks E7; pass 2 [2] [4] [1]; ? marks D7 rampaging; pass 2 [1] [4] [1]; ? marks E7 panicked
    pass 2 [6] [4] [1]; ? marks F7 panicked; pass 2 [1] [4] [1]; ? marks G7 panicked`],
];

// biome-ignore format: a table
const runs: RuleCase[] = [
  ['ZAM-9 an unwounded elephant runs straight back each turn, and off the board for no banner', NEAR, '[1] [1]; pass 2 [6]; ? H7 EL; pass 2 [6]; ? H7 empty, I7 empty; ? banners 0-0'],
  ['ZAM-9 it crosses a marsh unharmed', { ...NEAR, terrain: { marsh: 'F7' } }, '[1] [6]; ? G7 EL 2'],
  ['ZAM-9 it stops short of a river', { ...NEAR, terrain: { river: 'G7' } }, '[1] [6]; ? F7 EL'],
  ['ZAM-10 a unit that makes way is disordered, and the run goes on to an empty hex', { ...BEHIND, fires: 2 }, '[1] [1] [4]; ? G7 EL, F7 MI 4; ? marks F7 disordered jostled'],
  ['ZAM-10 an occupied hex counts toward the distance', BEHIND, '[1] [6] [4]; ? G7 EL'],
  ['ZAM-10 a lone leader is passed with no effect', { ...NEAR, north: 'E7 EL, F7 leader' }, '[1] [1]; ? G7 EL, F7 leader'],
  ['ZAM-10 a run cut short ends where it began, leader and all, and the fight is at a distance', { ...NEAR, north: 'E7 EL+leader, F7 MI, G7 MI' }, `
    [1] [1] [4] [3] [blue green*3] [green*3]; ? E7 EL+leader, G7 MI 3`],
  ['ZAM-11 a friend must stand and battle back, and its flags are void', { ...NEAR, north: 'E7 EL, F7 LC' }, '[1] [1] [1] [red*4] [flag]; ? E7 EL 2, F7 LC 3; ? decision card'],
  ['ZAM-11 a friend that it kills gives the enemy a banner, and there is no advance', { ...NEAR, north: 'E7 EL, F7 MI+leader 1' }, '[1] [1] [1] [blue green*3] [helmet]; ? banners 2-0; ? E7 EL; ? decision card'],
  ['ZAM-11 so does an elephant killed by its own side', BEHIND, `[1] [1] [1] ${MISS} [red*2 green]; ? banners 1-0`],
  ['ZAM-11 an ordered unit that it drives back loses its order', { ...NEAR, north: 'G7 EL, F7 MI' }, 'orders G7 F7; G7 moves E7 [1] [1] [1] [flag green*3]; retreat G8; ? ordered'],
  ['ZAM-12 a disordered unit neither moves nor advances, and rolls a die fewer, for one turn of its own', { ...WOUNDED, south: 'D7 AX', north: 'E7 EL 1, E8 MI 1' }, `
    [2] [4] [1] [4]; pass; orders D7; ? options done; D7 attacks E8 [blue green]; ? decision battles; pass [4] [1] [1]; ? marks D7`],
  ['ZAM-12 it fires a die fewer', { ...NEAR, south: 'D7 HI', north: 'E7 EL, F7 LI' }, '[1] [1] [4]; F7 attacks D7 [red]'],
  ['ZAM-12 it keeps one die, and still evades', { ...WOUNDED, south: 'D7 LI', north: 'E7 EL 1, E8 MI, D8 MI', terrain: { camp: 'D7' } }, `
    [2] [4] [1] [4]; orders E8 D8; E8 attacks D7 [red*4]; battle back [red]; D8 attacks D7; evade [red*4]; evade B8`],
  ["ZAM-12 disorder in its owner's turn lasts through his next", BEHIND, '[1] [1] [4]; pass 2 [1]; ? marks F7 disordered; pass; ? marks F7'],
  ['ZAM-13 an elephant rolls four dice whatever its opponent, and its swords again', { ...NEAR, south: 'D7 LC', fires: 1 }, `${NORTH_BLOW} [sword red*3] [green]; ? D7 LC 1`],
  ['ZAM-13 and two when wounded', { south: 'D7 HI', north: 'E7 EL' }, `${BLOW} [red green*4]; battle back [green*2]`],
];

const LANE = { ...WOUNDED, with: ['ZAM-15'] };

// biome-ignore format: a table
const remedies: RuleCase[] = [
  ['ZAM-14 the spike kills before the run, for a banner, and spares the leader', { ...NEAR, north: 'E7 EL+leader', fires: 1 }, '[1]; ? options spike, decline; north: spike [3]; ? E7 leader; ? banners 1-0; ? decision card'],
  ['ZAM-14 if it fails the elephant runs, and it is offered again next turn', { ...WOUNDED, fires: 1 }, '[2]; spike [2] [4] [1]; pass 2 [4]; decline [4] [1]; ? C7 EL'],
  ['ZAM-15 velites in a lane make way with no roll and no disorder', { ...LANE, south: 'C6 LI', north: 'D6 EL 1', fires: 1 }, '[2] [4] [1]; ? B6 EL; ? marks C6'],
  ['ZAM-15 an empty lane takes the elephant round other Romans, and the path goes on', { ...LANE, south: 'C7 MI', north: 'D7 EL 1', fires: 1 }, '[2] [4] [6]; ? B8 EL; ? marks C7'],
  ['ZAM-15 of two lanes it takes the lower column', { ...LANE, south: 'B7 MI', north: 'C7 EL 1' }, '[2] [4] [1]; ? B6 EL'],
  ['ZAM-15 and then the later row', { ...LANE, south: 'B8 MI', north: 'B7 EL 1' }, '[2] [1] [1]; ? C8 EL'],
];

// biome-ignore format: a table
export const zama: Sheet = {
  battle: await loadScenario('zama'),
  with: ['ZAM-1', 'ZAM-13'],
  effects: [...tempers, ...runs, ...remedies],
  bounds: [
    ['ZAM-3 an elephant tests only once', { ...NEAR, fires: 0 }, '[4]; ? marks E7 tested; E7 moves D7; pass 2'],
    ['ZAM-3 a retreat into range brings no test until the elephant phase', { south: 'D7 MC, H7 HI', north: 'E7 EL' }, `${BLOW} [flag green*2]; ignore 0; trample D7 [green*2]; retreat F7; decline; pass [4]`],
    ['ZAM-3 one that passes goes on, and attacks', FAR, `G7 moves E7; via F7 [4]; ${NORTH_BLOW} ${MISS}`],
    ['ZAM-3 horse sound no trumpets, nor do foot three hexes off', { ...NEAR, south: 'D7 MC, B7 HI' }, '? marks E7'],
    ['ZAM-15 lanes do nothing for Carthaginians', { ...LANE, north: 'D7 EL 1, C7 MI', fires: 0 }, '[2] [4] [1] [4]; ? B7 EL'],
  ],
};
