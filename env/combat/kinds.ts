/** Why a unit rolls at another. A throw is a missile at arm's length, such as the pilum. */
export const ROLL_NAMES = ['fire', 'attack', 'bonus-attack', 'battle-back', 'first-strike', 'throw'] as const;
export type RollName = (typeof ROLL_NAMES)[number];

/** An index into `ROLL_NAMES`. */
export type RollKind = number;
export const FIRE = 0;
export const ATTACK = 1;
export const BONUS_ATTACK = 2;
export const BATTLE_BACK = 3;
export const FIRST_STRIKE = 4;
export const THROW = 5;

export const CLOSE_ROLLS = (1 << ATTACK) | (1 << BONUS_ATTACK) | (1 << BATTLE_BACK) | (1 << FIRST_STRIKE);

/** A bit for each kind of roll. */
export function rollSet(names: readonly RollName[]): number {
  return names.reduce((set, name) => set | (1 << ROLL_NAMES.indexOf(name)), 0);
}

export function hasRoll(set: number, kind: RollKind): boolean {
  return ((set >> kind) & 1) === 1;
}

export function isClose(kind: RollKind): boolean {
  return hasRoll(CLOSE_ROLLS, kind);
}

// The circumstances of one roll, as bits.
export const EVADED = 1;
export const FLAGS_VOID = 2;
/** One sword hit was cancelled. */
export const PARRIED = 4;
/** The target's leader cannot ignore a flag of this roll. */
export const LEADER_SPENT = 8;
