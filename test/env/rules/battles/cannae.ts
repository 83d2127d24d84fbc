import { expect } from 'vitest';
import { createGame, FACE_NAMES, type Game } from '../../../../env/index.ts';
import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type Position, type RuleCase, type Sheet } from '../sheet.ts';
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
} from './common.ts';

const battle = await loadScenario('cannae');

function openingHands(): void {
  const lineCommands = Array.from({ length: 200 }, (_, seed) => {
    const { hand, opponentHand } = createGame(battle, { seed }).view('south');
    expect([hand.length, opponentHand.size]).toEqual([4, 7]);
    return hand.filter((card) => card === 'line-command').length;
  });
  expect(Math.min(...lineCommands)).toBe(2);
  expect(Math.max(...lineCommands)).toBeGreaterThan(2);
}

const LINE = 'card line-command';
const NORTH = { first: 'north' } as const;

// biome-ignore format: a table
const command = {
  effects: [
    ['CAN-3 Hannibal is worth three banners', { south: 'D7 HI', north: 'E7 Hannibal', fires: 1 }, `${BLOW} [helmet green*4]; ? banners 3-0`],
    ['CAN-4 he evades with no check when his unit falls', { south: 'D7 HI', north: 'E7 MI+Hannibal 1', fires: 1 }, `${BLOW} [blue green*4]; ? decision leader-evade`],
    ['CAN-5 one unit scores each breakthrough hex that it passes, and nobody scores it again', { south: 'H5 MC, H7 MI', fires: 3 }, `
      orders H5 H7; H5 moves I8; ? options via I6, via I7; via I6; ? banners 3-0; H7 moves I7; ? banners 3-0`],
    ['CAN-5 an advance scores', { south: 'H7 HI', north: 'I7 HI 1' }, 'H7 attacks I7 [red green*4]; advance; ? banners 2-0'],
    ['CAN-6 an MI on C7 moves only to D6 or D7, and from D6 attacks only E6 or E7', { south: 'C7 MI', north: 'D5 HI, E6 HI, E7 HI', fires: 1 }, `
      ${LINE}; orders C7; select C7; ? options move D6, move D7; move D6; done; select D6; ? options attack E6, attack E7`],
    ['CAN-6 a unit that stands still is bound too', { south: 'D7 MI', north: 'D6 HI, C7 HI' }, `${LINE}; orders D7; battles; ? options done`],
    ['CAN-6 auxilia fire only into the next row', { south: 'E5 AX', north: 'G5 HI, F6 HI, C5 HI' }, `${LINE}; orders E5; battles; select E5; ? options attack F6`],
    ['CAN-6 a bonus attack goes forward', { south: 'D7 HI+leader', north: 'E7 MI 1, E6 HI, F7 HI' }, `${LINE}; orders D7; ${BLOW} [blue green*4]; advance; ? options attack F7, decline`],
    ['CAN-6 a copy binds Rome, but the card does not bind Carthage', { ...NORTH, south: 'C7 MI', north: 'G7 MI', fires: 1 }, `
      ${LINE}; orders G7; G7 moves H7; pass; south: card counter-attack; orders C7; select C7; ? options move D6, move D7`],
    ['CAN-7 Rome opens with a Line Command, and is free afterwards', { real: true, fires: 1 }, `pass; ? options ${LINE}; south: ${LINE}; pass 2; ? can card order-three-units-center`],
    ['CAN-7 a First Strike before that does not count', { ...NORTH, south: 'D7 HI', north: 'E7 HI' }, `
      ${NORTH_BLOW}; south: card first-strike [green*5] [green*5]; pass; ? options ${LINE}; south: ${LINE}`],
  ] as RuleCase[],
  bounds: [
    ['CAN-3 other leaders are worth one', { south: 'D7 HI', north: 'E7 Mago, I1 Hannibal', fires: 0 }, `${BLOW} [helmet green*4]; ? banners 1-0`],
    ['CAN-4 he is still checked when his unit survives', { south: 'D7 HI', north: 'E7 MI+Hannibal', fires: 0 }, `${BLOW} [blue green*4] [helmet*2]; ? banners 3-0`],
    ['CAN-4 and may be caught as he escapes', { south: 'D7 HI, F6 MI, F7 MI', north: 'E7 Hannibal' }, `${BLOW} [green*5]; evade G6 [helmet green*3]; ? banners 3-0`],
    ['CAN-5 a lone leader scores nothing', { south: 'H7 leader', fires: 0 }, 'H7 moves I7; ? banners 0-0'],
    ['CAN-6 light infantry fire in any direction', { south: 'E7 LI', north: 'C7 HI' }, `${LINE}; orders E7; E7 attacks C7 [red red]; ? C7 HI 2`],
    ['CAN-6 the single unit of an army with no foot is free', { reserves: false, south: 'C7 MC', north: 'I1 HI', fires: 0 }, `${LINE}; orders C7; C7 moves B7`],
    ['CAN-6 a battle back goes in any direction', { ...NORTH, south: 'E7 HI', north: 'D7 HI' }, `${LINE}; orders D7; ${BLOW} [green*5]; battle back [red green*4]; ? D7 HI 3`],
  ] as RuleCase[],
};

const SLING: Position = { ...NORTH, north: 'F7 LS' };

// biome-ignore format: a table
const combat = {
  effects: [
    ['CAN-9 a leader parries a sling stone', { ...SLING, south: 'D7 LI+leader' }, 'F7 attacks D7 [sword red]; ? D7 LI+leader 4'],
    doubleParry('CAN-10'),
    ["CAN-12 Hannibal's own unit counts two helmets when it attacks", { ...NORTH, south: 'D7 HI', north: 'E7 MI+Hannibal', fires: 1 }, `${NORTH_BLOW} ${HELMETS}; ? D7 HI 1`],
    ['CAN-12 and when it battles back', { south: 'D7 HI', north: 'E7 MI+Hannibal' }, `${BLOW} [green*5]; battle back ${HELMETS}; ? D7 HI 1`],
    ['CAN-13 Roman MI attack with four dice and battle back with three', { south: 'D7 MI', north: 'E7 HI', fires: 1 }, `
      ${BLOW} [green*4]; decline; pass; ${NORTH_BLOW} [green*5]; battle back [green*3]`],
    ...['MI', 'HI'].map((type) => [`CAN-14 auxilia evade ${type}`, { south: `D7 ${type}`, north: 'E7 AX', fires: 1 }, `${BLOW}; evade [sword*${type === 'MI' ? 4 : 5}]; evade G7; ? G7 AX 4`]),
    ...['LI 2', 'AX 2', 'LC 1'].map((left) => [`CAN-15 slingers' swords hit ${left.slice(0, 2)} from afar`, { ...SLING, south: `D7 ${left.slice(0, 2)}`, fires: 1 }, `F7 attacks D7 [sword sword]; ? D7 ${left}`]),
    ['CAN-17 heavy horse move three hexes and attack', { ...NORTH, south: 'D7 HI', north: 'H7 HC', fires: 1 }, `H7 moves E7; ${NORTH_BLOW} [green*4]`],
    ['CAN-17 they evade heavy horse', { south: 'D7 HC', north: 'E7 HC', fires: 1 }, `${BLOW}; evade [green*4]`],
  ] as RuleCase[],
  bounds: [
    ['CAN-12 a unit next to him counts one', { ...NORTH, south: 'D7 HI', north: 'E7 MI, E8 Hannibal', fires: 0 }, `${NORTH_BLOW} ${HELMETS}; ? D7 HI 2`],
    ['CAN-13 they strike first with four', { ...NORTH, south: 'D7 MI', north: 'E7 HI', fires: 0 }, `${NORTH_BLOW}; south: card first-strike [green*4] [green*5]`],
    ...['AX', 'MC'].map((type) => [`CAN-14 auxilia do not evade ${type}`, { south: `D7 ${type}`, north: 'E7 AX' }, `${BLOW}; ? options stand`]),
    ['CAN-15 their swords miss medium infantry from afar', { ...SLING, south: 'D7 MI', fires: 0 }, 'F7 attacks D7 [sword sword]; ? D7 MI 4'],
    ['CAN-17 Mounted Charge gives no fourth hex', { ...NORTH, north: 'H7 HC' }, 'card mounted-charge; orders H7; select H7; ? can move E7; ? cannot move D7'],
    ['CAN-17 they do not evade medium horse', { south: 'D7 MC', north: 'E7 HC' }, `${BLOW}; ? options stand`],
  ] as RuleCase[],
};

const CORNERED = { south: 'G7 HI', north: 'H7 LC' };
const FLAGGED = 'G7 attacks H7 [flag red*4]';
const TWO_OR_THREE = '? options retreat G6, retreat G7, retreat G8, retreat H5, retreat H6, retreat H7, retreat H8';

// biome-ignore format: a table
const withdrawals = {
  effects: [
    ['CAN-19 three flags send light horse two or three hexes, not twelve', { south: 'D7 HI', north: 'E7 LC', without: ['CAN-20'], fires: 1 }, `${BLOW} [flag*3 red*2]; ${TWO_OR_THREE}; retreat G7; ? G7 LC 3`],
    ['CAN-19 so does one flag from fire, for heavy horse', { south: 'C7 LI', north: 'E7 HC', without: ['CAN-20'] }, `C7 attacks E7 [flag green]; ${TWO_OR_THREE}`],
    ['CAN-19 a blocked unit loses a block for each hex short of two', { ...CORNERED, without: ['CAN-20'] }, `${FLAGGED}; retreat I7; ? I7 LC 2`],
    ['CAN-20 a complete free path must be taken, straight away and clear of Romans', { ...CORNERED, fires: 1 }, `
      ${FLAGGED}; ? options retreat H9, retreat I9, retreat G9, retreat I6, retreat H10, retreat I10, retreat G10, retreat F9, retreat I5; retreat F9; ? F9 LC 3`],
    ['CAN-20 a lone Roman leader closes only his own hex', { ...CORNERED, south: 'G7 HI, I10 leader' }, `${FLAGGED}; ? cannot retreat I10; retreat H9`],
    ['CAN-20 a lone friendly leader ends a free path', { ...CORNERED, north: 'H7 LC, H8 leader' }, `${FLAGGED}; ? cannot retreat H9; retreat H8; ? H8 LC+leader 3`],
    ['CAN-21 an evasion goes two hexes if a path of either kind allows, and no more', { ...CORNERED, fires: 1 }, 'G7 attacks H7; evade [red*5]; ? options evade H9, evade I9, evade G9, evade I6; evade H9'],
    ['CAN-21 and otherwise one', { south: 'H7 HI, H4 HI', north: 'I7 LC' }, 'H7 attacks I7; evade [red*5]; ? options evade I6; evade I6'],
    ['CAN-21 it may stop on a lone leader after one hex', { ...CORNERED, north: 'H7 LC, H8 leader' }, 'G7 attacks H7; evade [red*5]; evade H8; ? H8 LC+leader'],
    ['CAN-22 a leader evades as usual or like horse', { ...CORNERED, north: 'H7 leader', fires: 1 }, `
      G7 attacks H7 [red*5]; ? options evade I7, evade I8, leave, evade H9, evade I9, evade G9, evade I6; evade G9`],
    ['CAN-22 on a free path he joins a unit but passes none', { ...CORNERED, north: 'H7 leader, H8 MI' }, 'G7 attacks H7 [red*5]; ? cannot evade H9, evade G9; evade H8; ? H8 MI+leader'],
  ] as RuleCase[],
  bounds: [
    ['CAN-20 an ordinary path may still brush the enemy', { south: 'D7 HI, F8 HI', north: 'E7 LC', fires: 0 }, `${BLOW} [flag red*4]; retreat G8; ? G8 LC 3`],
    ['CAN-21 with no path there is no evasion', { south: 'H7 HI, H6 HI', north: 'I7 LC' }, 'H7 attacks I7; ? options stand'],
  ] as RuleCase[],
};

const SWEEP = 'cavalry-sweep';
const HORSE: Position = { ...NORTH, south: 'D7 HI', north: 'H7 LC' };
const TRICK: Position = {
  ...NORTH,
  reserves: false,
  south: 'C2 MI+leader 2, C3 LI, C4 MC, C5 MI, C6 MI',
  north: 'H7 LC',
};
const drawsOf = (game: Game) => game.events().filter((event) => event.type === 'draw' && event.side === 'north').length;

// biome-ignore format: a table
const manoeuvres = {
  effects: [
    ['CAN-18 from turn 4, once, sound heavy infantry march two and attack with an extra die, for no card', { ...NORTH, reserves: false, south: 'D7 HI 1, D6 HI', north: 'G7 HI+leader, G9 HI 3, G5 HI 2, G3 MI', fires: 1 }, [`
      pass 4; ? cannot african-advance; pass 2; african-advance; ? ordered G7 G9; ? options select G7, select G9, done
      G7 moves E7; ${NORTH_BLOW} [red green*5]; advance; attack D6; stand [green*6]; decline; pass`,
      (game) => expect(drawsOf(game)).toBe(8 + 3), 'south: card counter-attack; ? turn 9; ? cannot african-advance']],
    ['CAN-18 a First Strike against it is replaced', { ...NORTH, south: 'D7 HI', north: 'E7 HI' }, [
      `pass 6; african-advance; ${NORTH_BLOW}; south: card first-strike [green*5] [green*6]; pass`, (game) => expect(game.view('south').hand).toHaveLength(8)]],
    ['CAN-23 from turn 3 five horse move five hexes clear of the enemy, and the card follows', { ...HORSE, north: 'H2 LC, H3 LC, H4 LC, H5 LC, H6 LC+leader, H7 HC', fires: 1 }, `
      pass 2; ? cannot ${SWEEP}; pass 2; ${SWEEP}; ? cannot done; select H7; ? cannot move E7, move E8, move B10; move C10
      select H6; move F7; select H5; move G5; select H4; move G4; select H3; move G3; ? options done; done
      ? F7 LC+leader; ? decision card; ? cannot ${SWEEP}; F7 attacks D7 [red]`],
    ['CAN-23 sweeps on turns 3 and 5 are legal, one on 4 is not, nor a third', { ...HORSE, fires: 2 }, `
      pass 4; ${SWEEP}; select H7; move H8; done; pass 2; ? cannot ${SWEEP}; pass 2; ${SWEEP}; select H8; move H7; done; pass 4; ? cannot ${SWEEP}`],
    ['CAN-23 a unit may start beside the enemy, and the card moves it again', { ...HORSE, north: 'E7 LC' }, `pass 4; ${SWEEP}; select E7; move G7; done; G7 moves E8`],
    ['CAN-23 it rules out the African advance that turn', HORSE, `pass 6; ? can african-advance; ${SWEEP}; select H7; move H8; done; ? cannot african-advance`],
    ['CAN-24 from turn 3, once, two touching foot units of the Roman left lose blocks and nothing else', { ...TRICK, fires: 1 }, `
      pass 2; ? cannot punic-trick; pass 2; punic-trick; ? options target C2, target C3; target C2; target C3 [blue helmet] [sword flag]
      ? C2 leader, C3 LI 3; ? banners 0-1; ? decision card; ? can ${SWEEP}`],
    ['CAN-24 it is never used twice', TRICK, 'pass 4; punic-trick; target C2; target C3 [red red] [red red]; ? cannot punic-trick; pass 2; ? cannot punic-trick'],
    ...FACE_NAMES.map((face) => [`CAN-24 three faces in six hit: ${face}`, TRICK, `
      pass 4; punic-trick; target C2; target C3 [red red] [${face} red]; ? C3 LI ${['green', 'helmet', 'sword'].includes(face) ? 3 : 4}`]),
  ] as RuleCase[],
  bounds: [
    ['CAN-18 it needs a unit of three blocks', { ...NORTH, reserves: false, south: 'A1 HI', north: 'G7 HI 2' }, 'pass 6; ? cannot african-advance'],
    ['CAN-24 it cannot follow a sweep', TRICK, `pass 4; ${SWEEP}; select H7; move H8; done; ? cannot punic-trick`],
  ] as RuleCase[],
};

// biome-ignore format: a table
export const cannae: Sheet = {
  battle,
  data: [
    ['CAN-1 Rome is dealt two Line Commands and two cards at random, and Carthage seven', { real: true }, [openingHands]],
    ['CAN-2 Rome wins at ten banners', { south: 'D7 HI', north: 'E7 HI 1' }, [holding(9, 0), `${BLOW} [red green*4]; ? result south`]],
    ['CAN-2 Carthage needs twelve', { ...NORTH, south: 'D7 HI+leader 1', north: 'E7 HI' }, [holding(0, 10), `${NORTH_BLOW} [red green*4] [helmet]; ? banners 0-12; ? result north`]],
  ],
  ...joined(command, outflanked('CAN-8'), parry('CAN-9'), helmetCap('CAN-11'), combat, swordsInReply('CAN-15', 'LS'), swordsInReply('CAN-16', 'LC'), withdrawals, manoeuvres),
};
