import { expandSets } from '../../scenarios/built-in.ts';
import { BUILT_IN_IDS, builtIn } from '../../scenarios/index.ts';

/** The ten on which the shipped agents were made. */
export const TRAINED_IDS = expandSets(['seen-v1', 'zama-legion']);

/** For slow tests of every rule: those ten, and each other battle that has a special rule. */
export const VARIED_IDS = BUILT_IN_IDS.filter((id) => TRAINED_IDS.includes(id) || builtIn(id).rules);

export const hasOptions = (id: string) => builtIn(id).rules?.some(({ optional }) => optional) ?? false;
