// The ways that a roll can fall, and which of them come to the same.

import { countOf, FACE_NAMES, FACES, type Face, oneOf, type Throw } from '../board/faces.ts';
import type { EventOf } from '../state/events.ts';
import type { DieResult } from './dice.ts';

/** One distinct result of a roll. */
export interface RollOutcome {
  /** Of all the throws that have this effect. */
  readonly probability: number;
  /** One such throw. */
  readonly dice: readonly DieResult[];
}

/** What the rules make of a throw of battle dice. */
export interface Reading {
  /** Equal for readings that give the same answers. */
  terms(): string;
  /** Equal for throws that have the same effect. Outcomes are sorted by it. */
  effectOf(thrown: Throw): number[];
  /** How many dice the throw would have rolled again. */
  againAfter?(thrown: Throw): number;
  /** Adds to the roll's event what came of the throw. */
  account?(thrown: Throw, event: RollAccount): void;
}

export type RollAccount = Pick<
  EventOf<'roll'>,
  'hex' | 'hits' | 'helmets' | 'flags' | 'again' | 'isChained' | 'isDisordered' | 'misses' | 'rules'
>;

const EACH_FACE = [...FACE_NAMES.keys()];
const FAIR_DIE = EACH_FACE.map(() => 1 / FACES);

/** How many dice show one of the faces, which are given as bits. */
export function countAmong(thrown: Throw, faces: number): number {
  let count = 0;
  for (let face = 0; face < FACES; face++) if ((faces >> face) & 1) count += countOf(thrown, face);
  return count;
}

/** The reading of a roll that counts some faces. Fewer than `least` do nothing, and more than `most` do no more. */
export function counting(faces: number, most: number, least = 1): Reading {
  const hitsOf = (thrown: Throw) => {
    const count = countAmong(thrown, faces);
    return count < least ? 0 : Math.min(count, most);
  };
  return {
    terms: () => `count ${faces} ${most} ${least}`,
    effectOf: (thrown) => [hitsOf(thrown)],
    account(thrown, event) {
      event.hits = hitsOf(thrown);
    },
  };
}

/** The same reading, with more for the log. */
export function noting(reading: Reading, notes: RollAccount): Reading {
  return {
    ...reading,
    account(thrown, event) {
      reading.account?.(thrown, event);
      Object.assign(event, notes);
    },
  };
}

/** Every throw of so many dice, with its chance. `shownAs` lets one face stand for several. */
export function spreadOf(dice: number, chances = FAIR_DIE, shownAs = (face: Face) => face): Map<Throw, number> {
  let spread = new Map([[0, 1]]);
  for (let die = 0; die < dice; die++) {
    const next = new Map<Throw, number>();
    for (const [before, chance] of spread)
      for (let face = 0; face < FACES; face++) {
        const thrown = before + oneOf(shownAs(face));
        next.set(thrown, (next.get(thrown) ?? 0) + chance * chances[face]);
      }
    spread = next;
  }
  return spread;
}

const outcome = (probability: number, dice: DieResult[]) => Object.freeze({ probability, dice: Object.freeze(dice) });
const facesOf = (thrown: Throw) => FACE_NAMES.flatMap((name, face) => new Array(countOf(thrown, face)).fill(name));

function merge(dice: number, reading: Reading): RollOutcome[] {
  const groups = new Map<string, { effect: number[]; probability: number; thrown: Throw; merit: number }>();
  for (const [thrown, chance] of spreadOf(dice)) {
    const effect = reading.effectOf(thrown);
    // The example is the likeliest throw of those that roll the fewest dice again, so that chains of swords end.
    const merit = chance - (reading.againAfter?.(thrown) ?? 0);
    const group = groups.get(effect.join()) ?? { effect, probability: 0, thrown, merit };
    groups.set(effect.join(), group);
    group.probability += chance;
    if (merit > group.merit) Object.assign(group, { thrown, merit });
  }
  return [...groups.values()]
    .sort((one, other) => one.effect.map((part, place) => part - other.effect[place]).find(Boolean) ?? 0)
    .map(({ probability, thrown }) => outcome(groups.size === 1 ? 1 : probability, facesOf(thrown)));
}

const known = new Map<string, readonly RollOutcome[]>();

export function outcomesOfThrow(dice: number, reading: Reading): readonly RollOutcome[] {
  const key = `${dice} ${reading.terms()}`;
  let outcomes = known.get(key);
  if (!outcomes) {
    outcomes = Object.freeze(merge(dice, reading));
    known.set(key, outcomes);
  }
  return outcomes;
}

/** Each outcome shows the lowest number that has its effect. */
export function outcomesOfNumber(sides: number, effectOf = (value: number): unknown => value): readonly RollOutcome[] {
  const groups = new Map<unknown, { lowest: number; ways: number }>();
  for (let value = 1; value <= sides; value++) {
    const effect = effectOf(value);
    const { lowest = value, ways = 0 } = groups.get(effect) ?? {};
    groups.set(effect, { lowest, ways: ways + 1 });
  }
  return Object.freeze([...groups.values()].map(({ lowest, ways }) => outcome(ways / sides, [lowest])));
}
