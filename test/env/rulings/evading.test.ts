import { type Case, table } from '../../support/table.ts';

const evades = (defender: string, attacker: string, may: boolean): Case => [
  `${defender} ${may ? 'may' : 'may not'} evade ${attacker}`,
  { south: `D7 ${attacker}`, north: `E7 ${defender}` },
  `D7 attacks E7; ? ${may ? 'can' : 'cannot'} evade`,
];

// biome-ignore format: a table
table([
  ['a war machine with no open rear hex cannot evade', { south: 'D7 MI', north: 'E7 WM, F6 MI, F7 MI' }, `
    D7 attacks E7; ? options stand`],
  ['a war machine that evades leaves the board for no banner', { south: 'D7 MI', north: 'E7 WM' }, `
    D7 attacks E7; north: evade [red sword sword flag]; ? E7 WM 1; evade G7
    ? E7 empty, G7 empty; ? banners 0-0; ? decision battles`],
  ['eliminating an evader gives a banner but no momentum', { south: 'D7 MC', north: 'E7 LI 1' }, `
    D7 attacks E7; evade [green red flag]; ? banners 1-0; ? decision battles; ? options done`],
  ['a unit attacked from behind still evades toward its baseline', { south: 'F7 MI', north: 'E7 LC' }, `
    F7 attacks E7; evade [red*4]; ? options evade G6, evade G7`],
  ['an evader may stop after one hex to join a lone leader', { south: 'D7 MI', north: 'E7 LI, F7 leader' }, `
    D7 attacks E7; evade [red*4]; ? options evade F7, evade G6, evade G7; evade F7; ? F7 LI+leader`],
  ['that leader takes no check for the roll already made', { south: 'D7 MI', north: 'E7 LI, F7 leader' }, `
    D7 attacks E7; evade [green helmet helmet flag]; ? E7 LI 3; evade F7; ? F7 LI+leader 3`],
  ['one hex is enough when there is no second', { south: 'G7 MI', north: 'H7 LI' }, `
    G7 attacks H7; evade [red*4]; ? options evade I7, evade I8; evade I7; ? I7 LI 4`],
  ['nobody evades from the baseline', { south: 'H7 MI', north: 'I7 LI' }, `
    H7 attacks I7; ? options stand`],
  ...['HI', 'EL'].map((attacker) => evades('HCH', attacker, true)),
  ...['MC', 'HC'].map((attacker) => evades('HCH', attacker, false)),
  ...['HI', 'EL', 'HC'].map((attacker) => evades('MC', attacker, true)),
  ...['LC', 'MC'].map((attacker) => evades('MC', attacker, false)),
]);
