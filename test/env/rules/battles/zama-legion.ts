import { expect } from 'vitest';
import type { Game } from '../../../../env/index.ts';
import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type Position, type RuleCase, type Sheet } from '../sheet.ts';

const NORTH = { first: 'north' } as const;
const CONTACT: Position = { south: 'D7 MI', north: 'E7 EL 8/8' };
const BLOW = 'D7 attacks E7';
const fullStrength = (game: Game) => game.view('south').units.find(({ hex }) => hex === 'G4')?.fullBlocks;

// biome-ignore format: a table
export const zamaLegion: Sheet = {
  battle: await loadScenario('zama-legion'),
  without: ['ZLG-9'],
  effects: [
    ['ZLG-1 an elephant tests at the trumpets, and rolls two dice', { ...NORTH, south: 'D7 HI', north: 'E7 EL 8/8' }, '[4]; attack D7; stand [green*2]'],
    ['ZLG-1 one lost point wounds it, and five points still roll two', { ...NORTH, south: 'D7 MC', north: 'E7 EL 5/8' }, '[4]; attack D7; stand [green*2]'],
    ['ZLG-1 four points roll one, and there is no spike unless it is asked for', { ...NORTH, south: 'D7 HI', north: 'E7 EL 4/8' }, '[2] [4] [1] [1] [green] [green*12]; ? decision card'],
    ['ZLG-2 before the card an elephant moves as near to a Roman as it can, and cards ignore it', { ...NORTH, reserves: false, south: 'B7 MC, A1 HI', north: 'G7 EL, I1 LI', fires: 1 }, `
      ? options move E6, move E7, move E8; move E7; card order-heavy-troops; ? options order I1, done`],
    ['ZLG-2 it must attack if it then can', { ...NORTH, south: 'D7 MC, D6 MC', north: 'G7 EL' }, 'move E7; ? options attack D6, attack D7'],
    ['ZLG-2 one in contact stays and attacks, front rank first', { ...NORTH, south: 'D7 MC, E3 MC', north: 'F3 EL, E7 EL', fires: 2 }, `
      ? options attack D7; attack D7; stand [green]; decline; ? options attack E3`],
    ['ZLG-2 one that cannot get nearer stays put', { ...NORTH, south: 'C7 MC', north: 'E7 EL, D6 MI, D7 MI, E6 MI, E8 MI' }, 'card order-heavy-troops; ? options order I13, done'],
    ['ZLG-2 one that another drives back loses its order', { ...NORTH, without: ['ZLG-3', 'ZLG-8'], south: 'D7 MC, C7 HI, I7 MC', north: 'F7 EL, G7 EL' }, `
      move E7; direct [1] [6] [1] [flag]; trample F7 [green*2]; retreat H7; ? decision card`],
    ['ZLG-3 no number of flags moves an elephant', { ...CONTACT, fires: 1 }, `${BLOW} [flag*12]; ? E7 EL 8; ? decision battle-back`],
    ...['hastati', 'principes'].map((tag): RuleCase => [`ZLG-4 ${tag} throw a pilum, whose swords an elephant ignores`, { ...CONTACT, south: `D7 MI #${tag}`, fires: 1 }, `${BLOW} [sword sword red] [green*12]; ? E7 EL 7`]),
    ['ZLG-5 an elephant that runs off the board gives a banner', { ...NORTH, south: 'G7 HI', north: 'I7 EL 8/8', fires: 1 }, '[1] [1]; ? I7 empty; ? banners 1-0'],
    ["ZLG-7 play goes on past the target, and stops after Rome's turn 8", { ...NORTH, south: 'D7 HI 1', north: 'E7 HI', fires: 1 }, [holding(0, 7), `
      E7 attacks D7 [red green*4]; pass 15; ? result none; pass; ? result north`]],
    ['ZLG-8 each die against an elephant counts as three', { ...CONTACT, fires: 1 }, `${BLOW} [red*3 green*9]; ? E7 EL 5`],
    ['ZLG-8 in a shot too', { ...CONTACT, south: 'C7 LI', fires: 1 }, 'C7 attacks E7 [red green*5]; ? E7 EL 7'],
    ["ZLG-8 and so do a card's dice", CONTACT, `card clash-of-shields; ${BLOW} [green*18]`],
    ['ZLG-9 the first charge ends a hex short of the legion, and the second reaches it', { ...NORTH, south: 'E7 MC', north: 'H7 EL' }, `
      ? options move G6, move G7, move G8; move G7; pass 2; ? can move F7`],
  ],
  bounds: [
    ['ZLG-2 an unsteady elephant does not charge', { ...NORTH, south: 'D7 HI', north: 'E7 EL', fires: 0 }, '[3]; ? decision card'],
    ['ZLG-3 the legion has no attack before its card', { ...CONTACT, fires: 0 }, '? decision card'],
    ['ZLG-4 no pilum is thrown in a collision', { ...NORTH, south: 'D7 MI #hastati', north: 'E7 EL 1', fires: 0 }, '[2] [4] [1] [1] [green] [green*9]; ? marks D7 pilum disordered jostled'],
    ['ZLG-5 one that is killed gives a banner as any unit does', { ...CONTACT, fires: 0 }, `${BLOW} [red*8 green*4]; ? banners 1-0`],
    ['ZLG-7 a side with no units still loses', { reserves: false, south: 'D7 HI', north: 'E7 HI 1', fires: 0 }, 'D7 attacks E7 [red green*4]; ? result south'],
  ],
  data: [
    ['ZLG-6 the real Celts of three blocks are at full strength', { real: true }, [(game) => expect(fullStrength(game)).toBe(3)]],
    ['ZLG-6 such warriors have their extra die', { ...NORTH, south: 'D7 HI', north: 'E7 WA 3/3' }, 'E7 attacks D7 [green*4]'],
    ['ZLG-6 Rally takes them no higher', { ...NORTH, north: 'E7 WA+leader 2/3', command: { north: 2 } }, 'card rally [blue blue]; rally E7; ? options done'],
  ],
};
