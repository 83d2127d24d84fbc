// The part of the `planes` encoding that never changes in a battle, worked out once.
import type { Battle } from '../battle/battle.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Profile } from '../battle/profile.ts';
import { columnOf, DIRECTIONS, HEXES, type Hex, rowOf, seenBy } from '../board/hex.ts';
import { NORTH, type Side, SOUTH } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { ELEPHANTS, FOOT, MACHINES, MOUNTED } from '../board/types.ts';
import { CHANNELS, type Channel, DECISIONS, OBSERVATION_SIZE, PLANE_COLUMNS, PLANES_SIZE } from './planes-layout.ts';

export const channel = (name: Channel): number => CHANNELS.indexOf(name);
export const FIRST_TRAIT = channel('full-blocks');
export const TRAIT_COUNT = channel('banners') + 1 - FIRST_TRAIT;

/** By side, then hex: where the hex's channels start. */
export const HEX_STARTS = [SOUTH, NORTH].map((side) =>
  Int32Array.from(HEXES, (hex) => {
    const seen = seenBy(side, hex);
    return (rowOf(seen) * PLANE_COLUMNS + columnOf(seen) - 1) * CHANNELS.length;
  }),
);

export interface Background {
  /** By side: an observation of the bare ground. */
  ground: Uint8Array[];
  /** By piece: the channels from `full-blocks` to `banners`, four to a word. */
  traits: Int32Array;
  /** By step: its place in `DECISIONS`. */
  decisions: number[];
}

function groundChannels(battle: Battle, side: Side, hex: Hex): Partial<Record<Channel, number | boolean>> {
  const terrain = battle.terrain[hex];
  const sides = battle.protectedSides[hex];
  const turned = side === SOUTH ? sides : ((sides << 3) | (sides >> 3)) & ((1 << DIRECTIONS) - 1);
  const count = (types: number) => (types & FOOT & ~MACHINES ? 2 : types ? 1 : 0);
  return {
    impassable: count(terrain.impassableTo),
    hill: terrain.isHill,
    rough: terrain.closeCap < UNLIMITED,
    stops: count(terrain.stops),
    marsh: terrain.isMarsh,
    'blocks-sight': terrain.blocksSight,
    'protected-sides': terrain.steadies ? turned : 0,
    wall: terrain.isWall,
  };
}

function bareGround(battle: Battle, side: Side): Uint8Array {
  const ground = new Uint8Array(OBSERVATION_SIZE);
  // Short rows have no thirteenth hex.
  for (let start = 0; start < PLANES_SIZE; start += CHANNELS.length) ground[start + channel('impassable')] = 2;
  for (const hex of HEXES)
    for (const [name, value] of Object.entries(groundChannels(battle, side, hex)))
      ground[HEX_STARTS[side][hex] + channel(name as Channel)] = Number(value);
  return ground;
}

function traitsOf(battle: Battle, profile: Profile): number[] {
  const enemies = battle.profiles.flatMap(({ side, type }, piece) =>
    side !== profile.side && type !== 'leader' ? [piece] : [],
  );
  const evaded = enemies.filter((enemy) => profile.evadesFrom[enemy]).length;
  const traits: Partial<Record<Channel, number | boolean>> = {
    'full-blocks': profile.blocks,
    colour: profile.colour + 1,
    mounted: (profile.is & MOUNTED) !== 0,
    elephant: (profile.is & ELEPHANTS) !== 0,
    move: Math.max(profile.move, profile.chargeMove),
    range: profile.range,
    'close-dice': profile.closeDice + Number(profile.fierce),
    'back-dice': profile.backDice + Number(profile.fierce),
    'sword-rolls': profile.swordRolls,
    'swords-ignored': Math.min(9, profile.swordsIgnored),
    'flags-ignored': profile.flagsIgnored + profile.flagsRefused + Number(profile.fierce),
    retreat: profile.shortestRetreat || profile.retreat,
    evades: evaded === 0 ? 0 : evaded < enemies.length ? 1 : 2,
    'presses-on': profile.bonusAttackBlocks < UNLIMITED,
    'helmet-cap': profile.helmetsAlwaysHit ? 10 : Math.min(9, profile.helmetCap),
    banners: profile.banners,
  };
  return CHANNELS.slice(FIRST_TRAIT, FIRST_TRAIT + TRAIT_COUNT).map((name) => Number(traits[name]));
}

export const backgroundOf = perBattle((battle): Background => {
  const special = DECISIONS.indexOf('special');
  return {
    ground: [bareGround(battle, SOUTH), bareGround(battle, NORTH)],
    traits: new Int32Array(Uint8Array.from(battle.profiles.flatMap((profile) => traitsOf(battle, profile))).buffer),
    decisions: battle.steps.map(({ name }) => (DECISIONS.indexOf(name as 'card') + 1 || special + 1) - 1),
  };
});
