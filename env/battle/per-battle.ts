import type { Battle } from './battle.ts';

/** Remembers what `make` gives for each battle, for as long as the battle lives. */
export function perBattle<Value>(make: (battle: Battle) => Value): (battle: Battle) => Value {
  const made = new WeakMap<Battle, Value>();
  let lastBattle: Battle | undefined;
  let lastValue: Value;
  return (battle) => {
    if (battle === lastBattle) return lastValue;
    if (!made.has(battle)) made.set(battle, make(battle));
    lastBattle = battle;
    lastValue = made.get(battle) as Value;
    return lastValue;
  };
}
