// The banners and counters of a board.
import type { Counter } from '../../env/battle/battle.ts';
import { parseSide, SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import type { Board } from '../protocol/position.ts';

export function counterNamed({ battle: { counters } }: State, name: string, side?: SideName): Counter {
  const counter = counters.find((each) => each.name === name && (!side || each.side === parseSide(side)));
  if (counter) return counter;
  const names = counters.map((each) => `"${each.name}"`).join(', ');
  throw new InputError(`There is no counter "${name}". This battle has: ${names || 'none'}.`);
}

export function setCounters(state: State, given: Board['counters'] = []): void {
  for (const { name, side, value } of given) {
    const counter = counterNamed(state, name, side);
    if (value > counter.max) throw new InputError(`The counter "${name}" goes up to ${counter.max}, not ${value}.`);
    state.setCounter(counter, value);
  }
}

export function setBanners(state: State, banners: Board['banners']): void {
  if (banners) for (const [side, name] of SIDE_NAMES.entries()) state.setBanners(side, banners[name]);
}
