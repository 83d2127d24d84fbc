import { loadScenario } from '../../../../scenarios/index.ts';
import type { Position, RuleCase, Sheet } from '../sheet.ts';
import {
  BLOW,
  doubleParry,
  HELMETS,
  helmetCap,
  joined,
  NORTH_BLOW,
  outflanked,
  parry,
  swordsInReply,
  weakReply,
} from './common.ts';

const NORTH = { first: 'north' } as const;
const SLIP = { south: 'E8 HI', north: 'F8 LS, G8 MI+leader, G9 MI' };

// biome-ignore format: a table
const troops = {
  effects: [
    doubleParry('GRU-2'),
    ['GRU-4 a unit next to Hannibal counts two helmets', { ...NORTH, south: 'D7 HI', north: 'E7 MI, E8 Hannibal', fires: 1 }, `${NORTH_BLOW} ${HELMETS}; ? D7 HI 1`],
    ['GRU-5 held units close the ring', { south: 'E6 HI, E8 MI #asellus-force', north: 'E7 HI' }, 'E6 attacks E7 [green*5]; battle back [green*2]'],
    ["GRU-6 slingers' swords hit light foot from afar", { ...NORTH, south: 'D7 AX', north: 'F7 LS', fires: 1 }, 'F7 attacks D7 [sword sword]; ? D7 AX 2'],
    ['GRU-8 slingers on F8 evade through friends on G8 and G9 to H7, H8 or H9', { ...SLIP, fires: 1 }, `
      E8 attacks F8; evade [red*5]; ? options evade H7, evade H8, evade H9; evade H7; ? H7 LS 4, G8 MI+leader 4`],
    ['GRU-8 they need not slip through to make one hex two', { south: 'E8 HI', north: 'F8 LS, G8 MI, H8 MI, H9 MI' }, 'E8 attacks F8; evade [red*5]; ? options evade G9, evade H7; evade H7'],
    ['GRU-9 Numidians retreat two hexes a flag', { south: 'D7 HI', north: 'E7 LC', fires: 1 }, `${BLOW} [flag red*4]; ? options retreat G6, retreat G7, retreat G8`],
    ['GRU-11 with Hannibal, three swords cost veterans one block', { south: 'D7 HI', north: 'E7 HI+Hannibal #veteran', fires: 1 }, `${BLOW} [sword*3 green*2] [green*2]; ? E7 HI+Hannibal 3`],
    ['GRU-11 they ignore a sword of a battle back too', { ...NORTH, south: 'D7 HI', north: 'E7 HI #veteran' }, `${NORTH_BLOW} [green*5]; battle back [sword*2 green*3]; ? E7 HI 3`],
  ] as RuleCase[],
  bounds: [
    ['GRU-6 not light horse', { ...NORTH, south: 'D7 LC', north: 'F7 LS', fires: 0 }, 'F7 attacks D7 [sword sword]; ? D7 LC 3'],
    ['GRU-8 they cannot stop among their friends', { ...SLIP, north: `${SLIP.north}, H7 MI, H8 MI, H9 MI` }, 'E8 attacks F8; ? options stand'],
    ['GRU-8 a retreat gains nothing', { ...SLIP, fires: 0 }, 'E8 attacks F8 [flag red*4]; ignore 0; ? F8 LS 2'],
  ] as RuleCase[],
};

const FORCE = 'G12 MI #asellus-force, G12 Asellus #asellus-force, F12 AX #asellus-force';
const BESIDE: Position = { south: FORCE, north: 'G11 HI' };
const BANNED = 'orders G11; select G11; ? cannot move F11, move H11; move H10; pass';
const RELEASE = 'card order-three-units-right';

// biome-ignore format: a table
const hills = {
  effects: [
    ['GRU-13 a Carthaginian unit neither enters the hills nor attacks them', { ...BESIDE, ...NORTH, fires: 1 }, 'orders G11; select G11; ? cannot move F11, move H11; move F10; battles; ? options done'],
    ['GRU-13 not even from where it stands', { ...BESIDE, ...NORTH }, 'orders G11; battles; ? options done'],
    ['GRU-13 a retreat that they block costs blocks', { south: 'C13 HI', north: 'D12 HI' }, 'C13 attacks D12 [flag green*4]; ? D12 HI 3; decline; pass; orders D12'],
    ['GRU-13 they block an evasion', { south: 'C13 HI', north: 'D12 LI' }, 'C13 attacks D12; ? options stand; stand [red*5]; decline; pass; orders D12'],
    ['GRU-13 a bonus attack is banned', { ...NORTH, south: 'E11 MI 1, E12 MI', north: 'F10 HI+leader' }, 'F10 attacks E11 [blue green*4]; advance; ? decision battles'],
    ['GRU-13 warriors cannot charge at them', { ...NORTH, south: 'E12 MI', north: 'G10 WA' }, 'orders G10; select G10; ? cannot move E11'],
    ["GRU-14 the ban holds through Carthage's turn 3, and then ends", BESIDE, `pass 5; ${BANNED}; pass; H10 moves H11`],
    ['GRU-14 the release ends it at once', BESIDE, `pass; ${BANNED}; ${RELEASE}; release; pass; H10 moves H11`],
  ] as RuleCase[],
  bounds: [
    ['GRU-13 fire into the hills is free', { ...NORTH, south: 'E12 MI', north: 'E10 LS' }, 'E10 attacks E12 [blue blue]; ? E12 MI 2'],
    ['GRU-13 so is a battle back', { south: 'E12 MI', north: 'E11 HI' }, 'E12 attacks E11 [green*3]; battle back [blue blue]; ? E12 MI 2'],
    ['GRU-13 and a First Strike', { south: 'E12 MI', north: 'E11 HI' }, 'E12 attacks E11; north: card first-strike [blue blue] [green*3]; ? E12 MI 2'],
    ['GRU-13 and a rampage', { south: 'E12 MI', north: 'E11 EL' }, 'E12 attacks E11 [flag green*2]; trample E12 [blue blue]; ? E12 MI 2'],
    ['GRU-13 a lone leader may enter', { ...NORTH, north: 'G11 leader', fires: 0 }, 'G11 moves F11'],
  ] as RuleCase[],
};

const WAITING: Position = { south: FORCE };
const THEN_RELEASE = `pass 2; ${RELEASE}; release`;
const RELEASING = [
  'order-three-units-right',
  'order-four-units-right',
  'leadership-any-section',
  'inspired-left-leadership',
  'inspired-center-leadership',
  'inspired-right-leadership',
];

// biome-ignore format: a table
const asellus = {
  effects: [
    ['GRU-15 no card orders the force, even after the ban has ended', { ...WAITING, fires: 1 }, `
      pass 6; card order-two-units-right; ? options done; pass 2; card order-four-units-right; release`],
    ['GRU-15 it does not count when a card asks what Rome has', WAITING, `card order-medium-troops; ? options order A1, done; ${THEN_RELEASE}`],
    ['GRU-15 it links no group', { south: `${FORCE}, G13 MI, G11 MI` }, `card line-command; order G11; ? options done; ${THEN_RELEASE}`],
    ['GRU-15 Asellus is no leader for Rally', { south: `${FORCE}, G11 MI 1` }, `card rally; ? options order A1, order G11, done; ${THEN_RELEASE}`],
    ['GRU-15 its units are not rallied', { south: 'F12 AX 1 #asellus-force, G13 leader', command: { south: 3 } }, `card rally [green*3]; ? options done; ${THEN_RELEASE}`],
    ...RELEASING.map((card) => [`GRU-16 ${card} releases the real force from turn 2`, { real: true, fires: 1 }, `pass 2; card ${card}; ? options release, decline; release; ? ordered G12 G13 F12`]),
    ['GRU-16 Carthage copies the card as printed, in any section', { ...WAITING, north: 'H2 MI+leader' }, 'pass 2; card leadership-any-section; release; pass; north: card counter-attack; command H2'],
    ['GRU-17 the force alone moves two and attacks with a die more, on top of terrain', { south: `${FORCE}, C11 MI`, north: 'G9 HI 1, G8 HI' }, `
      ${THEN_RELEASE}; ? options select G12, select F12, done; G12 moves G10; ? G10 MI+Asellus
      G10 attacks G9 [red green*4]; advance; attack G8; stand [green*5]`],
    ['GRU-17 from a hill, foot roll four dice', BESIDE, `${THEN_RELEASE}; G12 attacks G11 [green*4]`],
    ['GRU-17 auxilia fire two dice after two hexes', { ...WAITING, north: 'F8 HI' }, `${THEN_RELEASE}; F12 moves F10; F10 attacks F8 [green*2]`],
    ['GRU-17 and three if they stood still', { ...WAITING, north: 'D12 HI', terrain: {} }, `${THEN_RELEASE}; F12 attacks D12 [green*3]`],
    ['GRU-17 Asellus alone is enough, and moves as a leader', { south: 'G12 Asellus #asellus-force' }, `${THEN_RELEASE}; G12 moves G9`],
    ['GRU-17 a turn later the force is ordinary', WAITING, `${THEN_RELEASE}; pass 2; card order-two-units-right; ? can order leader G12; orders G12; select G12; ? cannot move G10`],
  ] as RuleCase[],
  bounds: [
    ['GRU-15 it supports, battles back, retreats toward row A and gives banners', { ...NORTH, south: 'D7 MI 2 #asellus-force, D6 AX #asellus-force, D8 AX #asellus-force', north: 'E7 HI, E8 HI' }, `
      orders E7 E8; ${NORTH_BLOW} [flag blue green*3]; ignore 1; battle back [green*4]; E8 attacks D7 [flag green*4]; ignore 0; ? options retreat C7, retreat C8; retreat C7
      advance; pass 2; D7 attacks C7 [blue green*4]; ? banners 0-1`],
    ['GRU-15 Asellus leaves the force when he joins another unit', { ...NORTH, south: 'D7 Asellus #asellus-force, C7 MI', north: 'E7 HI', fires: 0 }, `
      ${NORTH_BLOW} [green*5]; evade C7; pass; orders leader@C7; pass 2; south: ${RELEASE}; ? decision order`],
    ['GRU-16 there is no release on turn 1', WAITING, `${RELEASE}; ? options done`],
    ['GRU-16 nor by another card', WAITING, 'pass 2; card order-two-units-right; ? options done'],
    ['GRU-16 nor by a copy', WAITING, 'pass; north: card order-three-units-left; pass; card counter-attack; ? options done'],
    ['GRU-16 the card may be played as printed instead', { south: `${FORCE}, C11 MI`, fires: 0 }, `pass 2; ${RELEASE}; decline; ? options order C11, done`],
  ] as RuleCase[],
};

export const grumentum: Sheet = {
  battle: await loadScenario('grumentum'),
  ...joined(
    parry('GRU-1'),
    helmetCap('GRU-3'),
    outflanked('GRU-5'),
    swordsInReply('GRU-7', 'LS'),
    swordsInReply('GRU-10', 'LC'),
    weakReply('GRU-12', 'MI #levy', 4),
    troops,
    hills,
    asellus,
  ),
};
