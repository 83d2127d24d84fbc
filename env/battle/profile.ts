import type { Face } from '../board/faces.ts';
import { type Hex, hexName, OFF_BOARD, parseHex } from '../board/hex.ts';
import { parseSide, type Side, type SideName } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import {
  CAVALRY,
  CHARIOTS,
  colourOf,
  ELEPHANTS,
  MOUNTED,
  type PieceType,
  TYPE_FIGURES,
  type TypeSet,
  typeSet,
  WARRIORS,
} from '../board/types.ts';
import { CLOSE_ROLLS } from '../combat/kinds.ts';
import { InputError } from '../errors.ts';
import type { Army } from '../scenario.ts';
import type { Counter } from './battle.ts';

/** A piece's number: South's units, South's leaders, North's units, North's leaders, each in the scenario's order. */
export type Piece = number;
export type Unit = Piece;
export type Leader = Piece;

/** What one piece can do in this battle: its type's figures, as the special rules left them. */
export interface Profile {
  side: Side;
  type: PieceType;
  /** The type as a set of one, to test against groups: `profile.is & FOOT`. */
  is: TypeSet;
  colour: Face;
  /** A leader's name, or that of the leader who starts with the unit; otherwise empty. */
  leaderName: string;
  tags: readonly string[];
  /** `OFF_BOARD` for a piece that enters by an ambush. */
  startHex: Hex;
  /** Full strength. */
  blocks: number;
  /** Rally can restore it up to this many blocks. */
  rallyLimit: number;
  /** What the opponent gains for eliminating it. */
  banners: number;
  /** While this counter is above 0, the opponent cannot win without eliminating pieces such as this. */
  mustFall: Counter | undefined;
  move: number;
  /** How far it may move if it ends next to an enemy and attacks. */
  chargeMove: number;
  /** How far it may move and still attack. */
  attackAfter: number;
  range: number;
  fireDice: number;
  movedFireDice: number;
  closeDice: number;
  backDice: number;
  firstStrikeDice: number;
  /** The kinds of roll, as bits, in which its dice are the opponent's `elephantDice`. */
  mirroredRolls: number;
  elephantDice: number;
  /** At full strength it rolls an extra die and may ignore a flag. */
  fierce: boolean;
  /** The kinds of roll, as bits, in which its swords hit. */
  swordRolls: number;
  swordsIgnored: number;
  /** Each die of a roll at it is thrown this many times. */
  diceFactor: number;
  /** Flags that it may ignore, and flags that it must. */
  flagsIgnored: number;
  flagsRefused: number;
  /** How many of each it does not have against fire. */
  closeFlagsIgnored: number;
  closeFlagsRefused: number;
  /** Its helmets hit with no leader near. */
  helmetsAlwaysHit: boolean;
  /** For a unit, the most helmets that count. For a leader, the cap that he gives within `helmetReach`. */
  helmetCap: number;
  helmetReach: number;
  /** For a leader: 0 if he cannot parry, 1 if it costs his flag, 2 if it does not. */
  parry: number;
  /** A leader helps only units of his own force. */
  force: number;
  retreat: number;
  /** If not 0, any number of flags is one retreat of this many hexes, up to `longestRetreat`. */
  shortestRetreat: number;
  longestRetreat: number;
  shortRetreatFromFire: boolean;
  /** It may retreat, or evade, in any direction that keeps clear of the enemy. */
  freeRetreat: boolean;
  freeEvasion: boolean;
  evadesThroughFriends: boolean;
  /** By attacker. */
  evadesFrom: boolean[];
  /** With at least this many blocks it needs no leader for a bonus attack. */
  bonusAttackBlocks: number;
  bonusAttackIfLed: boolean;
  /** After a momentum advance it may move one hex more. */
  extraHex: boolean;
  /** A leader who takes no check when his unit is eliminated. */
  outlivesUnit: boolean;
}

export const NO_SWORDS = typeSet('LI', 'LB', 'LS', 'WM', 'LC', 'LBC');
export const ARMOURED = typeSet('BCH', 'CCM', 'CAT', 'HCH');
const FIERCE = typeSet('WA', 'BCH');

interface PieceSetUp {
  hex: string;
  type: PieceType;
  name: string;
  blocks?: number;
  tags?: string[];
}

export function hexNamed(name: string): Hex {
  const hex = parseHex(name);
  if (hex === undefined) throw new InputError(`"${name}" is not a hex of the board.`);
  return hex;
}

/** A hex, or `off` for beyond the edge. */
export function placeNamed(name: string): Hex {
  return name === hexName(OFF_BOARD) ? OFF_BOARD : hexNamed(name);
}

/** The army's units, then its leaders. */
export function armyProfiles(side: SideName, army: Army): Profile[] {
  const units: PieceSetUp[] = [];
  const leaders: PieceSetUp[] = [];
  for (const unit of army.units) {
    const leader = typeof unit.leader === 'string' ? { name: unit.leader } : unit.leader;
    units.push({ ...unit, name: leader?.name ?? '' });
    if (leader) leaders.push({ ...leader, hex: unit.hex, type: 'leader' });
  }
  for (const leader of army.leaders ?? []) leaders.push({ ...leader, type: 'leader' });
  return [...units, ...leaders].map((piece) => standardProfile(parseSide(side), piece));
}

function standardProfile(side: Side, { hex, type, name, tags = [], ...given }: PieceSetUp): Profile {
  const figures = TYPE_FIGURES[type];
  if (!figures) throw new InputError(`"${type}" on ${hex} is not a type of unit.`);
  const is = typeSet(type);
  const blocks = given.blocks ?? figures.blocks;
  return {
    side,
    type,
    is,
    colour: colourOf(type),
    leaderName: name,
    tags,
    startHex: placeNamed(hex),
    blocks,
    rallyLimit: is & (ELEPHANTS | CHARIOTS) ? 0 : blocks,
    banners: 1,
    mustFall: undefined,
    move: figures.move,
    chargeMove: is & WARRIORS ? 2 : 0,
    attackAfter: type === 'AX' ? 1 : type === 'WM' ? 0 : UNLIMITED,
    range: figures.range,
    fireDice: 2,
    movedFireDice: 1,
    closeDice: figures.closeDice,
    backDice: figures.backDice,
    firstStrikeDice: figures.backDice,
    mirroredRolls: is & ELEPHANTS ? CLOSE_ROLLS : 0,
    elephantDice: figures.elephantDice,
    fierce: (is & FIERCE) !== 0,
    swordRolls: is & NO_SWORDS ? 0 : CLOSE_ROLLS,
    swordsIgnored: is & ELEPHANTS ? UNLIMITED : is & ARMOURED ? 1 : 0,
    diceFactor: 1,
    flagsIgnored: 0,
    flagsRefused: 0,
    closeFlagsIgnored: 0,
    closeFlagsRefused: 0,
    helmetsAlwaysHit: false,
    helmetCap: type === 'leader' ? 0 : UNLIMITED,
    helmetReach: 1,
    parry: 0,
    force: 0,
    retreat: figures.retreat,
    shortestRetreat: 0,
    longestRetreat: 0,
    shortRetreatFromFire: true,
    freeRetreat: false,
    freeEvasion: false,
    evadesThroughFriends: false,
    evadesFrom: [],
    bonusAttackBlocks: is & (MOUNTED | WARRIORS) ? 1 : UNLIMITED,
    bonusAttackIfLed: true,
    extraHex: (is & CAVALRY) !== 0,
    outlivesUnit: false,
  };
}
