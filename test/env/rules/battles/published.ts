import { loadScenario } from '../../../../scenarios/index.ts';
import type { Sheet } from '../sheet.ts';
import { BLOW, NORTH_BLOW } from './common.ts';

// biome-ignore format: a table
export const ticinus: Sheet = {
  battle: await loadScenario('ticinus'),
  data: [
    ['TIC-1 no move enters the river, or crosses it to A13', { south: 'A11 MC' }, 'orders A11; select A11; ? can move C12; ? cannot move A12, move B12, move C13, move D12, move A13'],
    ['TIC-1 nor does a retreat', { first: 'north', south: 'C12 HI', north: 'D11 HI' }, 'D11 attacks C12 [flag green*4]; ? options retreat B11'],
  ],
};

const BAND = { south: 'D7 HI', north: 'E7 HI #sacred-band' };

// biome-ignore format: a table
export const crimissos: Sheet = {
  battle: await loadScenario('crimissos-river'),
  data: [
    ['CRI-1 the river is entered only at its five bends', { south: 'H8 leader, E10 leader, C11 leader, B11 leader' }, `
      card order-mounted-troops; order H8; order E10; order C11; order B11; done
      select H8; ? can move G8, move G9; ? cannot move H7, move I7; move G8
      select E10; ? can move F9, move F10; ? cannot move E11, move D11; move F9
      select B11; ? can move B12; ? cannot move C12`],
  ],
  effects: [
    ['CRI-2 the Sacred Band hits on helmets with no leader, down to its last block', { ...BAND, north: 'E7 HI 1 #sacred-band', fires: 1 }, `${BLOW} [green*5]; battle back [helmet*3 green*2]; ? D7 HI 1`],
    ['CRI-3 it may ignore a flag, on top of the one for a leader', { ...BAND, north: 'E7 HI+leader 1 #sacred-band', fires: 1 }, `${BLOW} [flag*3 green*2]; ? options ignore 0, ignore 1, ignore 2; ignore 0`],
  ],
  bounds: [
    ['CRI-2 its helmets miss an evading unit', { ...BAND, first: 'north', south: 'D7 LI' }, `${NORTH_BLOW}; evade [helmet*5]; evade B7; ? B7 LI 4`],
    ['CRI-3 the other heavy infantry have no such nerve', { south: 'D7 HI', north: 'E7 HI, G2 HI #sacred-band', fires: 0 }, `${BLOW} [flag green*4]; ? decision retreat`],
  ],
};

// biome-ignore format: a table
export const baecula: Sheet = {
  battle: await loadScenario('baecula'),
  effects: [
    ['BAE-1 a unit that stops in a camp scores once, and keeps the banner', { south: 'G7 MI, G8 MI', fires: 1 }, `
      G7 moves H7; ? banners 1-0; pass 2; card order-medium-troops; orders H7 G8; H7 moves I7; G8 moves H7; ? banners 1-0`],
    ['BAE-1 an advance scores, and the hex is still a camp', { south: 'G7 MI', north: 'H7 HI 1, I8 HI' }, `
      G7 attacks H7 [red green*3]; advance; ? banners 2-0; pass; I8 attacks H7 [sword green*4]; ? H7 MI 4`],
    ['BAE-1 a retreat scores', { first: 'north', south: 'I7 MI', north: 'I8 HI' }, 'I8 attacks I7 [flag green*4]; retreat H7; ? banners 1-0'],
  ],
  bounds: [
    ['BAE-1 passing through scores nothing', { south: 'G7 LI', north: 'H6 HI', fires: 0 }, 'G7 moves I7; ? banners 0-0'],
    ['BAE-1 nor does a lone leader', { south: 'G7 leader' }, 'G7 moves H7; ? banners 0-0'],
    ['BAE-1 nor does Carthage', { first: 'north', north: 'G7 MI' }, 'G7 moves H7; ? banners 0-0'],
  ],
};

const LEGIONS = { side: 'south', type: ['MI', 'HI'] };

// biome-ignore format: a table
export const rulebookOptions: Sheet = {
  battle: {
    ...(await loadScenario('akragas')),
    name: 'The options of the rulebook',
    rules: [
      { rule: 'helmets-hit', ref: ['OPT-1'], optional: true, units: { tag: 'sacred-band' } },
      { rule: 'ignore-flags', ref: ['OPT-1'], optional: true, units: { tag: 'sacred-band' } },
      { rule: 'ranged-fire', ref: ['OPT-2', 'OPT-3'], optional: true, units: LEGIONS },
      { rule: 'movement', ref: ['OPT-3'], optional: true, pieces: LEGIONS, hexes: 2, attackAfter: 1 },
    ],
  },
  effects: [
    ['OPT-1 a Sacred Band ignores a flag and hits on helmets', BAND, `${BLOW} [flag green*4]; ignore 1; battle back [helmet*2 green*3]; ? D7 HI 2`],
    ['OPT-2 Marian legions fire one die at range 2, moved or not', { south: 'C7 MI, B6 HI', north: 'E7 HI, F7 HI', fires: 2 }, `
      orders C7 B6; B6 moves C6; battles; select C7; ? options attack E7; attack E7 [red]; C6 attacks E7 [red]; ? E7 HI 2`],
    ['OPT-2 Darken the Sky orders them', { south: 'C7 MI', north: 'E7 HI' }, 'card darken-the-sky; C7 attacks E7 [red]; attack E7 [red]; ? E7 HI 2'],
    ['OPT-3 Julian legions attack after one hex, but not after two', { south: 'B7 MI, C6 HI', north: 'E7 HI' }, 'orders B7 C6; B7 moves D7; C6 moves D6; battles; ? options select D6, done'],
  ],
};
