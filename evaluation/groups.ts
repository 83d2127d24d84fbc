// Players that are one method trained on several seeds, rated as one.

import { InputError } from '../env/errors.ts';
import { meanOf } from '../env/sums.ts';
import { estimateMean } from './statistics/interval.ts';
import type { Rating } from './tournament.ts';

/** By the name of a group, the names of its players. */
export type Groups = Record<string, string[]>;

export interface GroupRating extends Rating {
  players: string[];
}

type Interval = Pick<Rating, 'rating' | 'low' | 'high'>;

export function checkGroups(groups: Groups, field: string[]): void {
  const members = Object.values(groups).flat();
  const stranger = members.find((name) => !field.includes(name));
  if (stranger !== undefined) throw new InputError(`${stranger} is in a group, but not in the tournament.`);
  if (new Set(members).size < members.length) throw new InputError('A player can be in only one group.');
}

/** The members share the anchor's luck, which their spread does not show. So their own mean margin is added to Student's. */
function pooled(members: Interval[]): Interval {
  const ratings = members.map(({ rating }) => rating);
  const [rating, low, high] = (['rating', 'low', 'high'] as const).map((key) =>
    meanOf(members.map((each) => each[key])),
  );
  const spread = new Set(ratings).size > 1 ? estimateMean(ratings, [-Infinity, Infinity]).high - rating : 0;
  return { rating, low: rating - Math.hypot(spread, rating - low), high: rating + Math.hypot(spread, high - rating) };
}

function rateGroup(name: string, members: Rating[]): GroupRating {
  const openEnd = members.find((member) => member.openEnd)?.openEnd;
  const adjusted = members.flatMap((member) => member.adjusted ?? []);
  return {
    name,
    players: members.map((member) => member.name),
    ...pooled(members),
    ...(openEnd && { openEnd }),
    score: meanOf(members.map(({ score }) => score)),
    ...(adjusted.length > 0 && { adjusted: pooled(adjusted) }),
  };
}

/** Strongest first. A player in no group stands alone. */
export function rateGroups(ratings: Rating[], groups: Groups): GroupRating[] {
  const grouped = Object.values(groups).flat();
  const alone = ratings.filter(({ name }) => !grouped.includes(name));
  const together = Object.entries(groups)
    .filter(([, names]) => names.length > 0)
    .map(([name, names]) =>
      rateGroup(
        name,
        ratings.filter((player) => names.includes(player.name)),
      ),
    );
  return [...together, ...alone.map((player) => ({ ...player, players: [player.name] }))].sort(
    (one, other) => other.rating - one.rating,
  );
}
