// A battle as the value network knows it. A piece is described by what it can do there, never by its type's name.

import { ATTACKING, matchupsOf } from '../../env/analysis/matchups.ts';
import type { Battle, Counter } from '../../env/battle/battle.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import type { Piece, Profile } from '../../env/battle/profile.ts';
import { HEXES, type Hex } from '../../env/board/hex.ts';
import type { Side } from '../../env/board/side.ts';
import { TERRAIN_NAMES, UNLIMITED } from '../../env/board/terrain.ts';
import { CAMELS, CAVALRY, ELEPHANTS, HORSES, LEADERS, MOUNTED, UNITS } from '../../env/board/types.ts';
import { COMMANDS } from '../../env/play/commands.ts';
import { clamp } from '../../env/sums.ts';
import { LEADER_BUILD, REACHES, TRAIT_VALUES } from './layout.ts';
import * as at from './memory.ts';

function reachOf({ is, move, chargeMove, attackAfter, range }: Profile): number {
  if (is & LEADERS) return REACHES - 1;
  return 3 * Math.min(4, attackAfter, Math.max(move, chargeMove)) + clamp(range - 1, 0, 2);
}

function buildOf({ is, closeDice, fierce, mirroredRolls, evadesFrom }: Profile): number {
  if (is & LEADERS) return LEADER_BUILD;
  const strength = mirroredRolls ? 3 : clamp(closeDice + Number(fierce) - 2, 0, 3);
  return 4 * strength + (is & MOUNTED ? 2 : 0) + Number(evadesFrom.includes(true));
}

/** What `reachOf` and `buildOf` leave out. Each is 0 for most pieces, which then need no row for it. */
const TRAITS: ((profile: Profile) => number | boolean)[] = [
  ({ colour }) => colour,
  ({ retreat }) => retreat - 1,
  ({ blocks }) => (blocks === 4 ? 0 : blocks),
  ({ closeDice, backDice }) => (backDice < closeDice ? 1 : backDice > closeDice ? 2 : 0),
  ({ swordRolls, closeDice }) => Boolean(swordRolls) !== closeDice > 2,
  ({ swordsIgnored }) => Math.min(3, swordsIgnored),
  ({ flagsIgnored }) => flagsIgnored,
  ({ flagsRefused }) => flagsRefused,
  ({ fierce }) => fierce,
  ({ is }) => (is & ELEPHANTS ? 1 : is & CAMELS ? 2 : is & CAVALRY ? 3 : is & HORSES ? 4 : 0),
  ({ banners }) => (banners === 1 ? 0 : banners + 1),
  ({ mustFall }) => Boolean(mustFall),
  ({ parry }) => parry,
  ({ helmetsAlwaysHit }) => helmetsAlwaysHit,
  ({ helmetCap }) => (helmetCap === UNLIMITED ? 0 : helmetCap),
  ({ bonusAttackBlocks, is }) => bonusAttackBlocks < UNLIMITED !== Boolean(is & MOUNTED),
  ({ diceFactor }) => diceFactor - 1,
  ({ fireDice, range }) => (range === 0 || fireDice === 2 ? 0 : fireDice + 1),
  ({ range }) => range - 3,
  ({ freeRetreat, freeEvasion, evadesThroughFriends }) => +freeRetreat + 2 * +freeEvasion + 4 * +evadesThroughFriends,
  ({ shortestRetreat }) => shortestRetreat,
  ({ outlivesUnit }) => outlivesUnit,
];

/** In thirds of a hit, from 0 to 7: what an attack on open ground can expect, with no leader near. */
function threatOf(battle: Battle, roller: Piece, target: Piece): number {
  const { expectedLoss } = matchupsOf(battle).odds(roller, target, ATTACKING);
  return Math.min(7, Math.round(3 * expectedLoss[expectedLoss.length - 1]));
}

function matchupOf(battle: Battle, piece: Piece, other: Piece): number {
  const [mine, theirs] = [battle.profiles[piece], battle.profiles[other]];
  if (mine.side === theirs.side) return 0;
  if (!(mine.is & UNITS && theirs.is & UNITS)) return mine.is & UNITS ? 1 : theirs.is & UNITS ? 2 : 3;
  const evasions = 2 * Number(mine.evadesFrom[other]) + Number(theirs.evadesFrom[piece]);
  return (threatOf(battle, other, piece) << 5) | (threatOf(battle, piece, other) << 2) | evasions;
}

/** A hex that gives banners. One with no counter is always open. */
export interface Goal {
  hex: Hex;
  side: Side;
  takers: boolean[];
  open?: Counter;
}

export const goalsOf = perBattle(({ objectives, exits }): Goal[] =>
  [...objectives, ...exits.flatMap(({ hexes, ...exit }) => hexes.map((hex) => ({ ...exit, hex })))].slice(
    0,
    at.MOST_GOALS,
  ),
);

/** Those of objectives are left out, since the goals show them. */
export const countersOf = ({ counters }: Battle) => counters.filter(({ hex }) => hex === undefined);

const bitsOf = <Item>(items: readonly Item[], test: (item: Item) => unknown) =>
  items.reduce((bits, item, place) => (test(item) ? bits | (1 << place) : bits), 0);

function writeProfile(battle: Battle, piece: Piece, bytes: Uint8Array): void {
  const profile = battle.profiles[piece];
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, 3);
  words[at.TAKES_CARDS / 4] = bitsOf(COMMANDS, ({ takers }) => takers & profile.is);
  words[at.TAKES_GOALS / 4] = bitsOf(goalsOf(battle), ({ side, takers }) => side === profile.side && takers[piece]);
  words[at.GUARDS_GOALS / 4] = bitsOf(goalsOf(battle), ({ side }) => side !== profile.side);
  bytes[at.REACH] = reachOf(profile);
  bytes[at.BUILD] = buildOf(profile);
  const traits = TRAITS.flatMap((read, trait) => {
    const value = clamp(Number(read(profile)), 0, TRAIT_VALUES - 1);
    return value === 0 ? [] : [trait * TRAIT_VALUES + value];
  });
  bytes[at.TRAIT_COUNT] = traits.length;
  bytes.set(traits, at.TRAIT_LIST);
}

/** The bytes that the kernel reads. They are plain data, so stored positions can take theirs along. */
export const fieldOf = perBattle((battle): Uint8Array => {
  const count = battle.profiles.length;
  const matchups = at.PROFILES + count * at.PROFILE_BYTES;
  const bytes = new Uint8Array(matchups + count * count);
  new Int32Array(bytes.buffer, 0, 3).set([count, battle.firstPiece[1], countersOf(battle).length]);
  for (const [goal, { hex }] of goalsOf(battle).entries()) bytes[at.GOAL_HEXES + goal] = hex;
  for (const hex of HEXES) {
    const { name, impassableTo } = battle.terrain[hex];
    bytes[at.GROUND_AT + hex] = TERRAIN_NAMES.indexOf(name);
    bytes[at.PASSABLE_AT + hex] = impassableTo & LEADERS ? 0 : 255;
  }
  for (let piece = 0; piece < count; piece++) {
    writeProfile(battle, piece, bytes.subarray(at.PROFILES + piece * at.PROFILE_BYTES));
    for (let other = 0; other < count; other++)
      bytes[matchups + piece * count + other] = matchupOf(battle, piece, other);
  }
  return bytes;
});
