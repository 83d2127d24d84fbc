// Entries that can do nothing in their battle. It can be played all the same, so only `validate` objects to them.
import { buildBattle } from '../../env/battle/compile.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';
import { closeGaps } from './assemble.ts';
import { whyIdle } from './idle-reasons.ts';
import type { FileProblem } from './problems.ts';

/** Why each of the entries at these places can do nothing, where that is so. */
function idleAmong(scenario: Scenario, rules: RuleEntry[], isAsked: (place: number) => boolean): FileProblem[] {
  const { battle, problems } = buildBattle({ ...scenario, rules });
  if (problems.length > 0) return [];
  return rules.flatMap((entry, place) => {
    if (!isAsked(place)) return [];
    const reason = whyIdle(entry, battle);
    if (!reason) return [];
    const message = `The rule "${entry.rule}" can do nothing: ${reason}.`;
    return { path: ['rules', place], message, suggestion: 'Change the entry, or remove it.', dormant: true };
  });
}

/** An entry in force is judged in the battle as it stands, and one that `mayWake` with all such entries switched on. */
export function idleProblems(scenario: Scenario, mayWake: (place: number) => boolean = () => false): FileProblem[] {
  // A blank item of a file's list keeps its place.
  const rules = (scenario.rules ?? []).map((entry) => closeGaps(entry) ?? { rule: '', optional: true });
  const whole = closeGaps(scenario);
  const wakes = (place: number) => rules[place].rule !== '' && Boolean(rules[place].optional) && mayWake(place);
  // A turn limit is left off, as `--with optional` leaves it.
  const woken = rules.map((entry, place) =>
    wakes(place) && entry.rule !== 'turn-limit' ? { ...entry, optional: false } : entry,
  );
  const isWoken = (place: number) => woken[place] !== rules[place];
  return [
    ...idleAmong(whole, rules, (place) => !rules[place].optional),
    ...(woken.some((_, place) => isWoken(place)) ? idleAmong(whole, woken, isWoken) : []),
  ];
}
