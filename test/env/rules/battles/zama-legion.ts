import { expect } from 'vitest';
import type { Game } from '../../../../env/index.ts';
import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type Position, type Sheet } from '../sheet.ts';

const NORTH = { first: 'north' } as const;
const CONTACT: Position = { south: 'D7 MI, D8 MI', north: 'E7 EL 1' };
const FREE_BLOW = 'select D7; attack E7';
const fullStrength = (game: Game) => game.view('south').units.find(({ hex }) => hex === 'G4')?.fullBlocks;

// biome-ignore format: a table
export const zamaLegion: Sheet = {
  battle: await loadScenario('zama-legion'),
  effects: [
    ['ZLG-1 an elephant tests at the trumpets, and rolls two dice', { ...NORTH, south: 'D7 HI', north: 'E7 EL' }, '[4]; attack D7; stand [green*2]'],
    ['ZLG-1 or one when wounded, and there is no spike unless it is asked for', { ...NORTH, south: 'D7 HI', north: 'E7 EL 1' }, '[2] [4] [1] [1] [green] [green*4]; ? decision card'],
    ['ZLG-2 before the card an elephant moves as near to a Roman as it can, and cards ignore it', { ...NORTH, reserves: false, south: 'B7 MC, A1 HI', north: 'G7 EL, I1 LI', fires: 1 }, `
      ? options move E6, move E7, move E8; move E7; card order-heavy-troops; ? options order I1, done`],
    ['ZLG-2 it must attack if it then can', { ...NORTH, south: 'D7 MC, D6 MC', north: 'G7 EL' }, 'move E7; ? options attack D6, attack D7'],
    ['ZLG-2 one in contact stays and attacks, front rank first', { ...NORTH, south: 'D7 MC, E3 MC', north: 'F3 EL, E7 EL', fires: 2 }, `
      ? options attack D7; attack D7; stand [green*2]; decline; ? options attack E3`],
    ['ZLG-2 one that cannot get nearer stays put', { ...NORTH, south: 'C7 MC', north: 'E7 EL, D6 MI, D7 MI, E6 MI, E8 MI' }, 'card order-heavy-troops; ? options order I13, done'],
    ['ZLG-2 one that another drives back loses its order', { ...NORTH, south: 'D7 MC, C7 HI, I7 MC', north: 'F7 EL, G7 EL' }, `
      move E7 [1] [6] [1] [flag green]; trample F7 [green*2]; retreat H7; ? decision card`],
    ['ZLG-3 a Roman unit beside an elephant attacks it for free, with no advance, and then takes no order', { ...CONTACT, north: 'E7 EL 1, E8 MI', fires: 1 }, [`
      ? options select D7, done; select D7; ? options attack E7; attack E7; stand [red green*3]; card order-medium-troops; ? options order D8, done`,
      (game) => expect(game.view('north').units.filter(({ resting }) => resting)).toMatchObject([{ hex: 'D7' }])]],
    ...['hastati', 'principes'].map((tag) => [`ZLG-4 ${tag} throw a pilum, whose sword an elephant ignores`, { ...CONTACT, south: `D7 MI #${tag}`, fires: 1 }, `${FREE_BLOW} [sword]; ? E7 EL 1; ? decision respond`] as [string, Position, string]),
    ['ZLG-5 an elephant gives no banner', { ...CONTACT, fires: 1 }, `${FREE_BLOW}; stand [red green*3]; ? E7 empty; ? banners 0-0`],
    ["ZLG-7 play goes on past the target, and stops after Rome's turn 8", { ...NORTH, south: 'D7 HI 1', north: 'E7 HI', fires: 1 }, [holding(0, 6), `
      E7 attacks D7 [red green*4]; pass 15; ? result none; pass; ? result north`]],
  ],
  bounds: [
    ['ZLG-2 an unsteady elephant does not charge', { ...NORTH, south: 'D7 HI', north: 'E7 EL', fires: 0 }, '[3]; ? decision card'],
    ['ZLG-3 a unit that holds back may be ordered', { ...CONTACT, fires: 0 }, 'done; orders D7'],
    ['ZLG-4 no pilum is thrown in a collision', { ...NORTH, south: 'D7 MI #hastati', north: 'E7 EL 1', fires: 0 }, '[2] [4] [1] [1] [green] [green*3]; ? marks D7 pilum disordered jostled'],
    ['ZLG-5 its leader gives one', { ...CONTACT, north: 'E7 EL+leader 1' }, `${FREE_BLOW}; stand [red green*3] [helmet]; ? banners 1-0`],
    ['ZLG-7 a side with no units still loses', { reserves: false, south: 'D7 HI', north: 'E7 HI 1', fires: 0 }, 'D7 attacks E7 [red green*4]; ? result south'],
  ],
  data: [
    ['ZLG-6 the real Celts of three blocks are at full strength', { real: true }, [(game) => expect(fullStrength(game)).toBe(3)]],
    ['ZLG-6 such warriors have their extra die', { ...NORTH, south: 'D7 HI', north: 'E7 WA 3/3' }, 'E7 attacks D7 [green*4]'],
    ['ZLG-6 Rally takes them no higher', { ...NORTH, north: 'E7 WA+leader 2/3', command: { north: 2 } }, 'card rally [blue blue]; rally E7; ? options done'],
  ],
};
