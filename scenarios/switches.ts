import type { Scenario } from '../env/scenario.ts';

/** Rules to switch on and off, each by an entry's id, ref or rule name. */
export interface Switches {
  with?: string[];
  without?: string[];
}

export function applySwitches(scenario: Scenario, switches: Switches): Scenario {
  const rules = scenario.rules?.map((entry) => {
    const names = [entry.id, entry.rule, ...(entry.ref ?? [])].map((name) => name?.toLowerCase());
    const isIn = (list: string[] = []) => list.some((name) => names.includes(name.toLowerCase()));
    if (isIn(switches.without)) return { ...entry, optional: true };
    const isOn = isIn(switches.with) || (switches.with?.includes('optional') && entry.rule !== 'turn-limit');
    return isOn ? { ...entry, optional: false } : entry;
  });
  return rules ? { ...scenario, rules } : scenario;
}
