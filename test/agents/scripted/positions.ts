// Positions that a competent club player gets right. South is to solve each one.
import type { CardName } from '../../../env/index.ts';
import type { SetUp } from '../../support/table.ts';

export interface Position {
  theme: string;
  why: string;
  board: SetUp;
  /** South's whole hand. Plain section cards if left out. */
  hand?: CardName[];
  /** The play that leads up to the decision, in the words of support/table.ts. */
  after?: string;
  /** Any one of these will do. Semicolons join the actions of one answer. */
  answers: string[];
}

const camp = (side: string, hexes: string[]) => ({ rule: 'objective-hexes', units: { side }, hexes, when: 'stop' });

// biome-ignore format: a table
export const POSITIONS: Position[] = [
  { theme: 'odds', why: 'a last block is a banner, and a fresh unit would hit back',
    board: { south: 'D7 HI', north: 'E7 MI 1, E8 MI' },
    after: 'orders D7; battles', answers: ['select D7; attack E7'] },
  { theme: 'odds', why: 'five dice catch a lone leader three times in five, with no reply',
    board: { south: 'D7 HI', north: 'E7 MI, D8 leader' },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },
  { theme: 'odds', why: 'horses can hardly hurt an elephant',
    board: { south: 'D7 HC', north: 'E7 EL, D8 AX' },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },
  { theme: 'odds', why: 'archers who stand still shoot two dice, not one',
    board: { south: 'C7 LB', north: 'F7 MI 1' },
    after: 'orders C7', answers: ['done; select C7; attack F7'] },

  { theme: 'battle back', why: 'two dice without swords are not worth five in return',
    board: { south: 'D7 LI 2', north: 'E7 HI' },
    after: 'orders D7; battles', answers: ['done'] },
  { theme: 'battle back', why: 'the same roll hits either, and auxilia reply with fewer dice',
    board: { south: 'D7 MI', north: 'E7 HI, D8 AX' },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },
  { theme: 'battle back', why: 'the fresh unit goes first, and may spare the worn one a reply',
    board: { south: 'D6 MI 1, D7 HI', north: 'E7 MI 3' },
    after: 'orders D6 D7; battles', answers: ['select D7'] },

  { theme: 'support', why: 'a flag drives off the unit that stands alone, before it can reply',
    board: { south: 'D7 MI', north: 'E7 MI, E6 MI, F6 MI, D8 MI' },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },
  { theme: 'support', why: 'it attacks from the hex that has two friends beside it',
    board: { south: 'C7 HI, D5 MI, C6 MI', north: 'E7 AX' },
    after: 'orders C7', answers: ['select C7; move D6'] },
  { theme: 'support', why: 'a retreat ends among friends',
    board: { first: 'north', south: 'D7 MI, C9 MI, B8 MI', north: 'E7 HI' },
    after: 'E7 attacks D7 [flag green*4]', answers: ['retreat C8'] },
  { theme: 'support', why: 'a sound unit ignores the flag, so that it can battle back',
    board: { first: 'north', south: 'D7 HI, D6 MI, D8 MI', north: 'E7 MI' },
    after: 'E7 attacks D7 [flag green*3]', answers: ['ignore 1; battle back'] },

  { theme: 'leaders', why: 'beside the leader its helmets hit',
    board: { south: 'C7 HI, D8 MI+leader', north: 'E7 MI' },
    after: 'orders C7', answers: ['select C7; move D7'] },
  { theme: 'leaders', why: 'a lone leader in reach of cavalry joins a unit',
    board: { south: 'D7 leader, C6 HI', north: 'G7 MC' },
    after: 'orders D7', answers: ['select D7; move C6'] },
  { theme: 'leaders', why: 'he evades to the fresh unit, not to open ground or a dying one',
    board: { first: 'north', south: 'D7 leader, B6 HI, C8 LI 1', north: 'E7 MC, E9 MC' },
    after: 'E7 attacks D7 [green*3]', answers: ['evade B6'] },

  { theme: 'terrain', why: 'a forest would cut five dice to two',
    board: { south: 'D7 HI', north: 'E7 AX, D8 AX', terrain: { forest: 'E7' } },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },
  { theme: 'terrain', why: 'it attacks from dry ground, not from the ford',
    board: { south: 'C7 HI', north: 'E7 AX', terrain: { ford: 'D7' } },
    after: 'orders C7', answers: ['select C7; move D6'] },
  { theme: 'terrain', why: 'on the hill the heavy infantry that follows up has two dice',
    board: { first: 'north', south: 'D7 AX', north: 'E7 HI', terrain: { hill: 'C8' } },
    after: 'E7 attacks D7 [flag blue*4]', answers: ['retreat C8'] },

  { theme: 'retreat room', why: 'with a lake behind it, each flag costs a block',
    board: { south: 'D7 HI', north: 'E7 MI 3, D8 MI 3', terrain: { lake: 'F6 F7' } },
    after: 'orders D7; battles', answers: ['select D7; attack E7'] },
  { theme: 'retreat room', why: 'one flag destroys light horse on its own baseline',
    board: { south: 'G7 LB', north: 'I7 LC, G10 LC' },
    after: 'orders G7; battles', answers: ['select G7; attack I7'] },
  { theme: 'retreat room', why: 'on the baseline a flag that is not ignored costs a block',
    board: { first: 'north', south: 'A7 MI+leader 2', north: 'B7 HI' },
    after: 'B7 attacks A7 [flag green*4]', answers: ['ignore 1'] },

  { theme: 'weakened units', why: 'a last block gets out of the reach of heavy infantry',
    board: { south: 'D7 AX 1', north: 'E7 HI' },
    after: 'orders D7', answers: ['select D7; move B6', 'select D7; move B7', 'select D7; move B8', 'select D7; move C9', 'select D7; move D9'] },
  { theme: 'weakened units', why: 'a last block takes the flag, and is gone before the second attack',
    board: { first: 'north', south: 'D7 MI 1, D6 MI, D8 MI', north: 'E7 HI, E8 HI' },
    after: 'orders E7 E8; E7 attacks D7 [flag green*4]', answers: ['ignore 0'] },
  { theme: 'weakened units', why: 'a worn winner does not advance among fresh enemies',
    board: { south: 'D7 MI 1', north: 'E7 AX 1, G7 HI, G6 HI, G8 HI' },
    after: 'D7 attacks E7 [green red*3]', answers: ['decline'] },
  { theme: 'weakened units', why: 'cavalry rides on to a second unit with one block',
    board: { south: 'D7 HC', north: 'E7 AX 1, F7 AX 1' },
    after: 'D7 attacks E7 [green red*3]', answers: ['advance'] },

  { theme: 'evasion', why: 'light infantry does not stand against heavy',
    board: { first: 'north', south: 'D7 LI', north: 'E7 HI' },
    after: 'E7 attacks D7', answers: ['evade'] },
  { theme: 'evasion', why: 'cavalry stands against a last block of light infantry, and rides it down',
    board: { first: 'north', south: 'E7 HC', north: 'F7 LI 1' },
    after: 'F7 attacks E7', answers: ['stand'] },
  { theme: 'evasion', why: 'cavalry on its last block evades even auxilia',
    board: { first: 'north', south: 'E7 MC 1', north: 'F7 AX' },
    after: 'F7 attacks E7', answers: ['evade'] },

  { theme: 'objectives', why: 'an empty camp is a sure banner',
    board: { south: 'E7 MC', north: 'E10 AX', rules: [camp('south', ['G6'])] },
    after: 'orders E7', answers: ['select E7; move G6'] },
  { theme: 'objectives', why: 'the card that reaches the camp wins the battle',
    board: { south: 'G11 AX, C6 HI, C7 HI, C8 HI', north: 'E7 MI', banners: { south: 1 }, rules: [camp('south', ['H11'])] },
    hand: ['order-three-units-center', 'order-two-units-right'], answers: ['card order-two-units-right; order G11'] },
  { theme: 'objectives', why: 'it shuts the camp that cavalry would take next turn',
    board: { south: 'B6 MI', north: 'D8 MC', rules: [camp('north', ['B7'])] },
    after: 'orders B6', answers: ['select B6; move B7'] },
  { theme: 'objectives', why: 'a poor attack costs less than the banner for making none',
    board: { south: 'D7 AX', north: 'E7 HI', rules: [{ rule: 'must-attack', side: 'south' }] },
    after: 'orders D7; battles', answers: ['select D7'] },
  { theme: 'objectives', why: 'of two last blocks it takes the one that gives a banner',
    board: { south: 'D7 HI', north: 'E7 MI 1 #worthless, D8 MI 1', rules: [{ rule: 'banner-value', pieces: { tag: 'worthless' }, banners: 0 }] },
    after: 'orders D7; battles', answers: ['select D7; attack D8'] },

  { theme: 'cards', why: 'three units in contact make Clash of Shields',
    board: { south: 'D6 MI, D7 HI, D8 MI', north: 'E6 MI, E7 MI, E9 AX' },
    hand: ['order-three-units-center', 'clash-of-shields'], answers: ['card clash-of-shields'] },
  { theme: 'cards', why: 'Double Time and Clash of Shields are kept until the lines are near',
    board: { south: 'A6 HI, A7 HI, A8 MI, A9 MI', north: 'I6 MI, I7 MI, I8 MI' },
    hand: ['double-time', 'clash-of-shields', 'order-three-units-center'], answers: ['card order-three-units-center'] },
  { theme: 'cards', why: 'Double Time brings heavy infantry into battle from three hexes',
    board: { south: 'C6 HI, C7 HI+leader, C8 HI', north: 'F5 AX, F6 AX, F7 AX 2' },
    hand: ['order-three-units-center', 'double-time'], answers: ['card double-time'] },
  { theme: 'cards', why: 'a banner on the wing beats four orders far from the enemy',
    board: { south: 'D2 HI, B6 MI, B7 MI, B8 MI, A7 MI', north: 'E2 MI 1, I7 MI' },
    hand: ['order-four-units-center', 'order-two-units-left'], answers: ['card order-two-units-left'] },
  { theme: 'cards', why: 'Rally mends three battered units round their leader',
    board: { south: 'C6 MI 1, C7 HI+leader 2, C8 AX 1', north: 'G7 MI, G8 MI' },
    hand: ['order-two-units-center', 'order-two-units-left', 'order-two-units-right', 'out-flanked', 'rally'], answers: ['card rally'] },
  { theme: 'cards', why: 'First Strike may kill a worn attacker before it kills',
    board: { first: 'north', south: 'D7 HI 2', north: 'E7 HI 2' },
    hand: ['first-strike', 'order-two-units-left'], after: 'E7 attacks D7', answers: ['card first-strike'] },
  { theme: 'cards', why: 'First Strike is not spent on light infantry',
    board: { first: 'north', south: 'D7 HI+leader', north: 'E7 LI' },
    hand: ['first-strike', 'order-two-units-left'], after: 'E7 attacks D7', answers: ['stand'] },
  { theme: 'cards', why: 'the one order goes to the unit that can finish an enemy',
    board: { south: 'B7 HI, D7 MI, C8 LI', north: 'F7 MI 1' },
    after: 'card coordinated-attack', answers: ['order D7'] },
];
