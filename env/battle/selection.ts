import { hexName } from '../board/hex.ts';
import { SIDE_NAMES } from '../board/side.ts';
import { LEADERS, TYPE_GROUPS, type TypeSet, UNITS } from '../board/types.ts';
import { listOf, type Selector } from './parameters.ts';
import type { Profile } from './profile.ts';

/** By piece. */
export type Selection = boolean[];

const sameWord = (one: string, other: string) => one.trim().toLowerCase() === other.trim().toLowerCase();

function matches(profile: Profile, { side, type, tag, leader, hex }: Selector, among: TypeSet): boolean {
  const allows = <Item>(given: Item | Item[] | undefined, test: (item: Item) => boolean) =>
    given === undefined || listOf(given).some(test);
  const bearsName = among === UNITS || (profile.is & LEADERS) !== 0;
  return (
    allows(side, (name) => name === SIDE_NAMES[profile.side]) &&
    allows(type, (name) => name === profile.type || (profile.is & TYPE_GROUPS[name as 'foot']) !== 0) &&
    allows(tag, (name) => profile.tags.some((own) => sameWord(own, name))) &&
    allows(leader, (name) => bearsName && sameWord(profile.leaderName, name)) &&
    allows(hex, (name) => name === hexName(profile.startHex))
  );
}

export function select(profiles: Profile[], selector: Selector, among: TypeSet): Selection {
  return profiles.map(
    (profile) =>
      (profile.is & among) !== 0 &&
      matches(profile, selector, among) &&
      !(selector.except && matches(profile, selector.except, among)),
  );
}
