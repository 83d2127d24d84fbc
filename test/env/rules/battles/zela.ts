import { expect } from 'vitest';
import { createGame, FACE_NAMES, type Game } from '../../../../env/index.ts';
import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type Position, type RuleCase, type Sheet } from '../sheet.ts';
import { auxiliaDoNotShoot, BLOW, HELMETS, helmetCap, joined, NORTH_BLOW, parry } from './common.ts';

const NORTH = { first: 'north' } as const;
const BANNED = ['line-command', 'first-strike', 'rally', 'double-time', 'counter-attack', 'order-heavy-troops'];

function dealt({ scenario }: Game, side: 'south' | 'north'): string[] {
  return Array.from({ length: 400 }, (_, seed) => createGame(scenario, { seed }).view(side).hand).flat();
}

function openingBan(game: Game): void {
  expect(dealt(game, 'south').filter((card) => BANNED.includes(card))).toEqual([]);
  expect(dealt(game, 'north')).toEqual(expect.arrayContaining(BANNED));
  expect(game.view('north').opponentUnbanned).toBe(5);
}

function marianDeck(game: Game): void {
  const { drawPile, hand, opponentHand } = game.view('south');
  expect([hand.length, opponentHand.size, drawPile]).toEqual([5, 4, 52 - 9]);
  const kinds = new Set(dealt(game, 'north'));
  expect(
    ['order-light-troops', 'move-fire-move', 'i-am-spartacus', 'mounted-charge'].filter((card) => kinds.has(card)),
  ).toEqual(['mounted-charge']);
}

const RALLY: Position = { south: 'D7 MI+leader 1, D8 AX 1, D3 AX 1', command: { south: 2 } };

// biome-ignore format: a table
const command = {
  effects: [
    ["ZEL-1 six cards are kept from Rome's opening hand, but not from Pontus's", { real: true, randomHands: true, fires: 1 }, [openingBan]],
    ['ZEL-2 Pontus takes two whole turns, with nothing to copy, and then the sides alternate', { real: true, fires: 1 }, [
      'pass; ? north; card counter-attack; ? south; pass; ? north; pass; ? south', (game) => expect(game.view('north').hand).toHaveLength(4)]],
    ['ZEL-3 the first chariot gives no banner but its leader does, and the next gives the twelfth', { south: 'D7 HI, D5 HI', north: 'E7 HCH+leader 1, E5 HCH 1', fires: 1 }, [holding(10, 0), `
      orders D7 D5; ${BLOW} [red green*4] [helmet]; ? banners 11-0; ? result none; decline; D5 attacks E5 [red green*4]; ? result south`]],
    ['ZEL-4 Caesar is worth two of the six banners', { ...NORTH, south: 'D7 Caesar', north: 'E7 HI', fires: 1 }, [holding(0, 4), `${NORTH_BLOW} [helmet green*4]; ? banners 0-6; ? result north`]],
    ['ZEL-7 a unit next to Caesar counts two helmets', { south: 'D7 MI, D8 Caesar', north: 'E7 HI', fires: 1 }, `${BLOW} ${HELMETS}; ? E7 HI 1`],
    ['ZEL-8 Caesar detaches and moves four hexes', { south: 'D7 MI+Caesar', fires: 1 }, 'orders leader@D7; select leader D7; ? cannot move D12; move D11'],
    ['ZEL-9 Rally stops at six blocks', { ...RALLY, south: 'D7 MI+leader 5/8', fires: 1 }, 'card rally [blue blue]; rally D7; ? options done; ? D7 MI+leader 6'],
    ['ZEL-10 a sword rallies and orders a unit of any colour near a leader', { ...RALLY, fires: 1 }, `
      card rally [sword sword]; ? options rally D7, rally D8, done; rally D7; rally D8; ? D7 MI+leader 2, D8 AX 2; ? ordered D7 D8`],
    ['ZEL-10 for Pontus too', { ...NORTH, north: 'E7 MI+leader 1', command: { north: 2 } }, 'card rally [sword flag]; rally E7; ? options done'],
    ['ZEL-11 the deck has 52 cards', { real: true, randomHands: true, fires: 1 }, [marianDeck]],
  ] as RuleCase[],
  bounds: [
    ['ZEL-5 Caesar has no parry', { south: 'D7 MI+Caesar', north: 'E7 HI+leader', without: ['ZEL-21'], fires: 0 }, `${BLOW} [green*4]; battle back [sword green*4] [green*2]; ? D7 MI+Caesar 3`],
    ['ZEL-8 he evades three hexes at most', { ...NORTH, south: 'E7 Caesar', north: 'F7 HI', fires: 0 }, 'F7 attacks E7 [green*5]; ? cannot evade A7; evade B7'],
    ['ZEL-9 and at the starting blocks', { ...RALLY, south: 'D7 MI+leader 4/5' }, 'card rally [blue blue]; rally D7; ? options done'],
  ] as RuleCase[],
};

const LEGION: Position = { south: 'D7 MI #legionary', north: 'E7 HI' };
const DARKEN = 'card darken-the-sky';
const legionsArmed = (game: Game) => {
  const { units } = game.view('north');
  expect(units.filter(({ marks }) => marks.includes('pilum'))).toEqual(
    units.filter(({ side, type }) => side === 'south' && /MI|HI/.test(type)),
  );
};

// biome-ignore format: a table
const pila = {
  effects: [
    ['ZEL-12 every Roman MI and HI of the real battle has a pilum', { real: true }, [legionsArmed, 'E7 moves D7; D7 attacks C7 [green] [green*2]; ? marks C7']],
    ['ZEL-12 it is thrown once, and Rally does not bring it back', { ...LEGION, south: 'D7 MI+leader 3 #legionary', command: { south: 2 }, fires: 1 }, `
      ${BLOW} [green] [green*4]; decline; pass 2; card rally [blue flag]; rally D7; done; ${BLOW} [green*4]`],
    ...FACE_NAMES.map((face) => [`ZEL-13 two faces in six hit and one is a flag, whatever leader is near: ${face}`, { ...LEGION, south: 'D7 MI+leader #legionary', fires: 1 }, `
      orders D7; battles; select D7; attack E7 [${face}]; ? E7 HI ${['red', 'sword'].includes(face) ? 3 : 4}; ? decision ${face === 'flag' ? 'retreat' : 'respond'}`]),
    ['ZEL-13 it comes before an evasion', { ...LEGION, north: 'E7 LI' }, 'orders D7; battles; select D7; attack E7 [sword]; evade [red*4]; ? E7 LI 3'],
    ['ZEL-13 a defender throws before its First Strike', { ...LEGION, ...NORTH }, 'orders E7; battles; select E7; attack D7 [red]; south: card first-strike [red green*3] [green*5]; ? E7 HI 2'],
    ['ZEL-13 a card adds no die to it', LEGION, `card clash-of-shields; ${BLOW} [green] [green*6]`],
    ...['HCH 1', 'HC 2'].map((left) => [`ZEL-13 the armour of ${left.split(' ')[0]} does not stop it`, { ...LEGION, north: `E7 ${left.split(' ')[0]}` }, `${BLOW} [sword] [green*4]; ? E7 ${left}`]),
    ['ZEL-13 its flag may be ignored, and its hit has a check of its own', { ...LEGION, south: 'D7 MI #legionary, E8 MI #legionary', north: 'E7 HI+leader' }, `
      orders D7 E8; ${BLOW} [red] [green*2] [red green*3] [green*2]; decline; E8 attacks E7 [flag]; ignore 1; ? decision respond`],
    ['ZEL-13 full strength is noted afresh', { ...LEGION, ...NORTH, north: 'E7 WA' }, `${NORTH_BLOW} [blue] [green*3]`],
    ['ZEL-13 a target driven off leaves no combat and no advance', LEGION, `${BLOW} [flag]; retreat F7; ? options done`],
    ['ZEL-13 an attacker that it kills never rolls', { ...LEGION, ...NORTH, north: 'E7 HI 1' }, `${NORTH_BLOW} [red]; ? banners 1-0; ? options done`],
    ['ZEL-14 a Pontic leader parries the pilum, and again in the combat', { ...LEGION, north: 'E7 HI+leader', fires: 2 }, `${BLOW} [sword] [sword green*3]; ? E7 HI+leader 4`],
    ['ZEL-15 Darken the Sky lets a legion in contact throw two dice, once, with no reply', { ...LEGION, south: 'D7 MI #legionary, D3 MI #legionary, B2 LI', fires: 1 }, `
      ${DARKEN}; ? ordered D7 B2; ${BLOW} [sword red]; ? E7 HI 2; ? marks D7; ? options done`],
    ['ZEL-15 a copy of the card does too', { ...LEGION, ...NORTH, south: 'D7 MI #legionary, B2 LI' }, `${DARKEN}; pass; south: card counter-attack; ${BLOW} [red red]`],
    ['ZEL-15 with no missile unit Rome takes the volleys and no fall-back', LEGION, `${DARKEN}; ? options volley, decline; volley; ? options done; ${BLOW} [red red]`],
  ] as RuleCase[],
  bounds: [
    ['ZEL-13 nothing is thrown at a lone leader', { ...LEGION, north: 'E7 leader', fires: 0 }, `${BLOW} [green*4]; ? marks D7 pilum`],
    ['ZEL-15 a unit may keep its pilum', { ...LEGION, south: 'D7 MI #legionary, B2 LI', fires: 0 }, `${DARKEN}; pass; ? marks D7 pilum`],
    ['ZEL-15 or Rome takes the fall-back and no volleys', LEGION, `${DARKEN}; decline; orders A1; ? ordered A1`],
  ] as RuleCase[],
};

const SIXTH: Position = { south: 'D7 HI 3 #sixth-legion', north: 'E7 HI 1, F7 HI' };
const GALATIANS: Position = { south: 'D7 MI #deiotarus', north: 'E7 HI' };
const HORSE: Position = { ...NORTH, south: 'D7 MC', north: 'E7 HI' };

// biome-ignore format: a table
const troops = {
  effects: [
    ['ZEL-16 with three blocks the Sixth makes a bonus attack with no leader', { ...SIXTH, fires: 1 }, `${BLOW} [red green*5]; advance; attack F7`],
    ['ZEL-17 it rolls six dice on level ground, attacking or battling back', { ...SIXTH, north: 'E7 HI', fires: 2 }, `${BLOW} [green*6]; decline; pass; ${NORTH_BLOW} [green*5]; battle back [green*6]`],
    ['ZEL-17 and one more than the limit on a hill', { south: 'C7 HI #sixth-legion', north: 'D7 HI' }, 'C7 attacks D7 [green*4]'],
    ["ZEL-18 Deiotarus's colours, swords and flags are rolled again, and helmets kept", { ...GALATIANS, south: 'D7 MI+leader #deiotarus', fires: 1 }, `${BLOW} [red sword flag helmet] [sword green blue]; ? E7 HI 2; ? decision battle-back`],
    ['ZEL-18 a helmet on the second throw counts', { ...GALATIANS, south: 'D7 MI+leader #deiotarus' }, `${BLOW} [flag green*3] [helmet]; ? E7 HI 3`],
    ['ZEL-18 the same faces are rolled again at an evader', { ...GALATIANS, north: 'E7 LI' }, `${BLOW}; evade [green sword flag red] [green green red]; ? E7 LI 2`],
    ['ZEL-19 mercenary horse retreat two hexes a flag, at any strength', { ...HORSE, south: 'D7 MC 1', fires: 1 }, `${NORTH_BLOW} [flag green*4]; ? options retreat B6, retreat B7, retreat B8`],
    ['ZEL-20 at three blocks they roll four dice', { ...HORSE, fires: 1 }, `${NORTH_BLOW} [green*5]; battle back [green*4]`],
    ['ZEL-21 Pontic swords miss, attacking or battling back', { ...NORTH, south: 'D7 HI', north: 'E7 HI', fires: 2 }, `${NORTH_BLOW} [sword*5]; decline; pass; ${BLOW} [green*5]; battle back [sword*5]; ? D7 HI 4`],
    ['ZEL-23 levies retreat two hexes a flag', { south: 'D7 HI', north: 'E7 AX', fires: 1 }, `${BLOW} [flag red*4]; ? options retreat G6, retreat G7, retreat G8`],
    ['ZEL-24 chariots retreat one', { south: 'D7 HI', north: 'E7 HCH', fires: 1 }, `${BLOW} [flag green*4]; ? options retreat F6, retreat F7`],
    ['ZEL-25 cataphracts ignore a sword, on top of a parry', { south: 'D7 HI', north: 'E7 HC+leader', fires: 1 }, `${BLOW} [sword*3 green*2] [green*2]; ? E7 HC+leader 2`],
    ['ZEL-25 also when they attack', { ...NORTH, south: 'D7 HI', north: 'E7 HC' }, `${NORTH_BLOW} [green*4]; battle back [sword green*4]; ? E7 HC 3`],
  ] as RuleCase[],
  bounds: [
    ['ZEL-16 with two blocks it has neither that nor the die', { ...SIXTH, south: 'D7 HI 2 #sixth-legion', fires: 0 }, `${BLOW} [red green*4]; advance; ? decision battles`],
    ['ZEL-18 its pilum is not rolled again', { ...GALATIANS, south: 'D7 MI #deiotarus #legionary', fires: 0 }, `${BLOW} [red] [green*4]; ? E7 HI 3`],
    ['ZEL-18 nor is a roll at a lone leader', { ...GALATIANS, north: 'E7 leader' }, `${BLOW} [sword flag red green]`],
    ['ZEL-20 one that has just lost a block battles back with three', { ...HORSE, fires: 0 }, `${NORTH_BLOW} [blue green*4]; battle back [green*3]`],
  ] as RuleCase[],
};

const UPHILL: Position = { ...NORTH, south: 'C7 HI', north: 'E7 LB' };

// biome-ignore format: a table
const ground = {
  effects: [
    ['ZEL-26 three turns without an attack give Rome three banners, and a fourth none', { real: true, with: ['ZEL-2'], fires: 3 }, 'pass; ? banners 1-0; pass 3; ? banners 3-0; pass 2; ? banners 3-0'],
    ['ZEL-26 an evaded attack does not count', { ...NORTH, south: 'D7 LI', north: 'E7 HI' }, `${NORTH_BLOW}; evade [red*5]; evade B7; pass; ? banners 1-0`],
    ['ZEL-26 nor does fire, or an attack on a lone leader', { ...NORTH, south: 'D7 leader, D5 HI', north: 'E7 HI, F5 LB' }, `
      orders E7 F5; ${NORTH_BLOW} [red*5]; evade B7; F5 attacks D5 [red red]; pass; ? banners 1-0`],
    ["ZEL-27 Pontic units cannot evade until Rome's turn 3", { south: 'D7 HI', north: 'E7 LI', fires: 1 }, `
      pass 2; ${BLOW}; ? options stand; stand [red*5]; decline; pass 2; ${BLOW}; ? options stand, evade`],
    ['ZEL-28 a Roman unit takes a camp by passing through, once', { south: 'H5 LI, H6 MI', fires: 1 }, 'orders H5 H6; H5 moves I5; via I6; ? banners 1-0; H6 moves I6; ? banners 1-0'],
    ['ZEL-28 a camp is a hill and no more', { south: 'H6 HI', north: 'I7 MI 1' }, 'H6 attacks I7 [sword green*2]; advance; ? banners 2-0'],
    ['ZEL-29 a Pontic unit takes a rampart, which is a hill', { ...NORTH, south: 'B6 MI 1', north: 'C6 HI', fires: 1 }, 'C6 attacks B6 [blue green*2]; advance; ? banners 0-2'],
    ['ZEL-30 each shot uphill has one die', { ...UPHILL, fires: 2 }, `${DARKEN}; E7 attacks C7 [red]; attack C7 [red]; ? C7 HI 2`],
    ['ZEL-30 a unit that has moved cannot shoot uphill, on either side', { south: 'E7 LI', north: 'H7 HI' }, 'E7 moves F7; battles; ? options done; pass 2; F7 attacks H7 [red]'],
  ] as RuleCase[],
  bounds: [
    ['ZEL-26 an attack stopped by a pilum counts', { ...LEGION, ...NORTH, fires: 0 }, `${NORTH_BLOW} [flag]; retreat F7; pass; ? banners 0-0`],
    ['ZEL-26 so does one stopped by a First Strike', { ...NORTH, south: 'D7 HI', north: 'E7 HI' }, `${NORTH_BLOW}; south: card first-strike [flag green*4]; retreat F7; pass; ? banners 0-0`],
    ['ZEL-27 leaders still evade', { south: 'D7 HI', north: 'E7 leader', fires: 0 }, `${BLOW} [red*5]; evade G7`],
    ['ZEL-28 a lone leader takes nothing', { south: 'H6 leader' }, 'H6 moves I7; ? banners 0-0'],
    ['ZEL-29 Rome scores nothing on its own ramparts', { south: 'C6 MI', fires: 0 }, 'C6 moves B6; ? banners 0-0'],
    ['ZEL-30 fire from a hill is as usual', { ...UPHILL, north: 'C5 LB', fires: 0 }, 'C5 attacks C7 [red red]'],
    ['ZEL-30 a volley uphill keeps its two dice', { south: 'G7 MI #legionary, B2 LI', north: 'H7 HI', fires: 0 }, `${DARKEN}; G7 attacks H7 [red red]`],
  ] as RuleCase[],
};

export const zela: Sheet = {
  battle: await loadScenario('zela'),
  without: ['ZEL-2', 'ZEL-26', 'ZEL-27'],
  ...joined(command, parry('ZEL-5'), helmetCap('ZEL-6'), pila, troops, auxiliaDoNotShoot('ZEL-22'), ground),
};
