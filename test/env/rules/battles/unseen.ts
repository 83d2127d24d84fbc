import { expect } from 'vitest';
import type { Game } from '../../../../env/index.ts';
import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type Sheet } from '../sheet.ts';
import { BLOW, NORTH_BLOW } from './common.ts';

const waiting = (names: string) => (game: Game) =>
  expect(
    game
      .view('south')
      .waiting.map(({ name, type }) => name ?? type)
      .join(' '),
  ).toBe(names);
const romanHand =
  (cards: number, command = cards) =>
  (game: Game) =>
    expect([game.view('south').hand.length, game.view('north').command.south]).toEqual([cards, command]);

const FORCE = 'off MC, off WA, off WA, off Mago';
const FIELD = { south: 'C11 HI', north: FORCE };
/** Carthage's second turn. */
const LEFT = 'pass 3; north: card inspired-left-leadership';
const ANY = 'pass 3; north: card leadership-any-section; ambush';
const entries = (hexes: string) =>
  hexes
    .split(' ')
    .flatMap((hex) => [`enter ${hex}`, `enter with leader ${hex}`])
    .join(', ');

// biome-ignore format: a table
export const trebbia: Sheet = {
  battle: await loadScenario('trebbia'),
  effects: [
    ['TRE-1 both sides know of the force, until it has come', { real: true, fires: 1 }, [
      waiting('MC WA WA Mago'), `${LEFT}; ambush; enter A11; done`, waiting('WA WA Mago'), 'enter A12; done; enter with leader A13', waiting('')]],
    ['TRE-2 an Inspired card fixes the section, and needs no leader', FIELD, `${LEFT}; ? options ambush, decline; ambush; ? options ${entries('A9 A10 A11 A12 A13')}, decline`],
    ['TRE-2 with Any Section, the first unit picks it', FIELD, `${ANY}; ? can enter A2, enter A7, enter A13; enter A6; done; ? options ${entries('A5 A7 A8 A9')}`],
    ['TRE-2 a dividing hex leaves both its sections open', FIELD, `${ANY}; enter A9; done; ? can enter A5, enter A13; ? cannot enter A4; enter A10; done; ? cannot enter A8`],
    ['TRE-2 the card orders nobody else', { ...FIELD, north: `G11 HI+Hannibal, ${FORCE}` }, `${LEFT}; ambush; enter A9; done; enter A12; done; enter with leader A13; done; ? ordered A9 A12 A13; ? decision battles`],
    ['TRE-2 a copy of an Inspired card calls it into the same part of the board', FIELD, `pass 2; card inspired-right-leadership; pass; north: card counter-attack; ambush; ? options ${entries('A9 A10 A11 A12 A13')}, decline`],
    ['TRE-2 a copy of Any Section is tied to where the Roman leader stood', { ...FIELD, south: 'C7 HI+leader' }, `pass 2; card leadership-any-section; command C7; pass; north: card counter-attack; ambush; ? options ${entries('A5 A6 A7 A8 A9')}, decline`],
    ['TRE-2 and Rome’s copy to where the force entered', { ...FIELD, south: 'E2 HI, E11 HI' }, `${ANY}; enter A11; done; enter A12; done; enter with leader A13; pass; south: card counter-attack; ? options order E11, done`],
    ['TRE-3 cavalry has two hexes more, and attacks', FIELD, `${LEFT}; ambush; enter with leader A11; select A11; ? can move C12, move A13; ? cannot move D12, move A8; move B11; done
      ? options enter A9, enter A10, enter A11, enter A12, enter A13; enter A9; done; enter A10; done; B11 attacks C11 [helmet green*2]; ? C11 HI 3, B11 MC+Mago`],
    ['TRE-3 warriors may go first, and go on only as a charge', FIELD, `${LEFT}; ambush; decline; ? cannot decline; enter A12; ? A12 WA 4; select A12; ? options move B11; move B11; done
      enter A12; ? A12 MC; done; enter with leader A13; done; ? options select B11`],
    ['TRE-3 the ford stops a unit', FIELD, `${ANY}; enter A7; ? options done`],
    ['TRE-3 Mago comes with the last unit at the latest', FIELD, `${LEFT}; ambush; enter A9; done; enter A10; done; ? options enter with leader A11, enter with leader A12, enter with leader A13`],
    ['TRE-3 only a section with three free hexes will do', { ...FIELD, south: 'A10 HI, A11 HI, A12 leader' }, `${ANY}; ? can enter A9, enter A2; ? cannot enter A13`],
    ['TRE-4 the force retreats toward row I', { ...FIELD, south: 'A12 HI' }, `${LEFT}; ambush; decline; enter A11; done; enter A9; done; enter with leader A13; pass
      A12 attacks A11 [flag green*4]; ignore 0; ? can retreat C11`],
  ],
  bounds: [
    ['TRE-1 no card counts the force', { ...FIELD, fires: 0 }, 'pass; north: card order-medium-troops; ? options order I13, done; order I13; ? options done'],
    ['TRE-1 it does not save an army with no unit on the board', { south: 'D7 HI', north: `E7 HI 1, ${FORCE}`, reserves: false }, `${BLOW} [red*5]; ? result south`],
    ['TRE-2 no card calls it on turn 1', { ...FIELD, fires: 0 }, 'pass; north: card leadership-any-section; ? decision commander'],
    ['TRE-2 the card may be played as usual', { ...FIELD, fires: 0 }, [`${LEFT}; decline; ? decision commander`, waiting('MC WA WA Mago')]],
    ['TRE-2 it is called once', { ...FIELD, fires: 1 }, `${LEFT}; ambush; enter A9; done; enter A10; done; enter with leader A13; pass 2; north: card leadership-any-section; ? decision commander`],
    ['TRE-3 a crowded section is not offered', { ...FIELD, south: 'A10 HI, A11 HI, A12 leader', fires: 0 }, `${LEFT}; ? decision commander`],
  ],
};

const SHORT_TURN = 'south: card order-two-units-left; pass';

// biome-ignore format: a table
export const lakeTrasimenus: Sheet = {
  battle: await loadScenario('lake-trasimenus'),
  effects: [
    ['TRA-1 Rome holds 2, 3, 4 and 4 cards', { real: true, fires: 2 }, [
      'pass', romanHand(2), 'pass', romanHand(3), 'pass 2', romanHand(4), 'pass', (game) => {
        game.step(game.legalActions()[0]);
        while (game.turn === 6) game.step(game.legalActions().at(-1));
      }, romanHand(4)]],
    ['TRA-1 a Rally rolls 3 dice on turn 2', { real: true }, `pass; ${SHORT_TURN}; pass; south: card rally [flag*3]`],
    ['TRA-1 a First Strike is replaced, and changes nothing', { real: true, north: 'C4 HI' }, [
      'C4 attacks B4; south: card first-strike [green*3] [red*5]; pass', romanHand(2), 'pass', romanHand(3)]],
  ],
  bounds: [['TRA-1 and 2 dice on turn 1', { real: true, fires: 0 }, 'pass; south: card rally [flag*2]']],
};

const KILL = { real: true, south: 'D7 HI, D2 HI', north: 'E7 HI 1, E2 HI 1, G7 HI' };

// biome-ignore format: a table
export const secondBeneventum: Sheet = {
  battle: await loadScenario('second-beneventum'),
  effects: [
    ['BEN-1 a third banner from a battle back draws two cards before the next attack', { ...KILL, first: 'north', fires: 1 }, [
      holding(2, 0), `${NORTH_BLOW} [green*5]; battle back [red*5]; ? north; ? decision battles`, romanHand(6)]],
    ['BEN-1 in Rome’s turn the usual draw follows, and it happens once', { ...KILL, fires: 1 }, [
      holding(2, 0), `orders D7 D2; ${BLOW} [red*5]`, romanHand(5, 6), 'decline; D2 attacks E2 [red*5]', romanHand(5, 6), 'pass', romanHand(6)]],
    ['BEN-1 one event may go past three', { ...KILL, rules: [{ rule: 'banner-value', pieces: {}, banners: 2 }] }, [holding(2, 0), `${BLOW} [red*5]; ? banners 4-0`, romanHand(5, 6)]],
    ['BEN-1 later cards have a Command of 6', KILL, [holding(2, 0), `${BLOW} [red*5]; pass 2; card i-am-spartacus [flag*6]`]],
  ],
  bounds: [
    ['BEN-1 two banners are not enough, and Carthage’s do not count', { ...KILL, fires: 0 }, [holding(1, 3), `${BLOW} [red*5]; pass`, romanHand(4)]],
    ['BEN-1 nothing is drawn once the battle is won', { ...KILL, banners: { south: 3 }, fires: 0 }, [holding(2, 0), `${BLOW} [red*5]; ? result south`, romanHand(3, 4)]],
  ],
};

const leaves = (hex: string) => `orders ${hex}; select ${hex}; leave`;
const stays = (hex: string) => `orders ${hex}; select ${hex}; ? cannot leave`;

// biome-ignore format: a table
export const castulo: Sheet = {
  battle: await loadScenario('castulo'),
  effects: [
    ['CAS-1 Scipio’s death wins at once', { first: 'north', south: 'D7 MI+Scipio', north: 'E7 HI', fires: 1 }, `${NORTH_BLOW} [blue green*4] [helmet*2]; ? result north`],
    ['CAS-2 a unit on I7 leaves, for a Roman banner, whatever its blocks', { south: 'I7 MI 1', fires: 1 }, `${leaves('I7')}; ? I7 empty; ? banners 1-0`],
    ['CAS-2 so does one on I5', { south: 'I5 MI' }, leaves('I5')],
    ['CAS-3 cavalry on G7 has the hexes for it', { south: 'G7 MC' }, `${leaves('G7')}; ? G7 empty, I7 empty; ? banners 1-0`],
    ['CAS-3 warriors leave with their first step', { south: 'I7 WA' }, leaves('I7')],
    ['CAS-3 Scipio goes with his unit, for no banner', { south: 'I7 MI+Scipio' }, `${leaves('I7')}; ? I7 empty; ? banners 1-0; ? result none`],
    ['CAS-3 the last unit wins by the eighth banner', { south: 'I7 MI', north: 'E7 HI', reserves: false }, [holding(7, 0), `${leaves('I7')}; ? result south`]],
    ['CAS-3 and loses by the seventh', { south: 'I7 MI', north: 'E7 HI', reserves: false }, [holding(6, 0), `${leaves('I7')}; ? result north`]],
  ],
  bounds: [
    ['CAS-1 an evasion off the board is no death', { first: 'north', south: 'A7 Scipio', north: 'B7 HI', fires: 0 }, 'B7 attacks A7 [green*5]; leave; ? banners 0-0; ? result none'],
    ['CAS-2 not from I4', { south: 'I4 MI' }, stays('I4')],
    ['CAS-2 nor a Carthaginian', { first: 'north', north: 'I7 MI' }, stays('I7')],
    ['CAS-3 foot on H7 is a hex short', { south: 'H7 MI' }, stays('H7')],
    ['CAS-3 cavalry needs a free path', { south: 'G7 MC', north: 'H6 HI, H7 HI' }, stays('G7')],
    ['CAS-3 ground that stops a unit ends its move', { south: 'H7 MC', terrain: { forest: 'I5 I6 I7 I8 I9 I10' } }, stays('H7')],
    ['CAS-3 warriors cannot leave with their second step', { south: 'H7 WA', north: 'I6 HI' }, stays('H7')],
    ['CAS-3 nor can a lone leader', { south: 'I7 Scipio' }, stays('I7')],
    ['CAS-3 nor cavalry with its extra hex', { south: 'H7 MC', north: 'I7 HI 1' }, 'H7 attacks I7 [red*3]; advance; ? decision extra-hex; ? cannot leave'],
  ],
};
