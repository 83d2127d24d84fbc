import type { Battle } from './battle.ts';

/** Remembers what `make` gives for each battle, for as long as the battle lives. */
export function perBattle<Value>(make: (battle: Battle) => Value): (battle: Battle) => Value {
  const made = new WeakMap<Battle, Value>();
  let lastBattle: Battle | undefined;
  let lastValue: Value;
  return (battle) => {
    if (battle === lastBattle) return lastValue;
    let value = made.get(battle);
    if (value === undefined) {
      value = make(battle);
      made.set(battle, value);
    }
    lastBattle = battle;
    lastValue = value;
    return value;
  };
}
