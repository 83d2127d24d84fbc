import type { Scenario } from '../env/scenario.ts';
import akragas from './battles/akragas.yaml';
import baecula from './battles/baecula.yaml';
import cannae from './battles/cannae.yaml';
import crimissosRiver from './battles/crimissos-river.yaml';
import greatPlains from './battles/great-plains.yaml';
import grumentum from './battles/grumentum.yaml';
import ticinus from './battles/ticinus.yaml';
import zama from './battles/zama.yaml';
import zamaLegion from './battles/zama-legion.yaml';
import zela from './battles/zela.yaml';

const BATTLES: Record<string, Scenario> = {
  akragas,
  ticinus,
  'crimissos-river': crimissosRiver,
  baecula,
  zama,
  'great-plains': greatPlains,
  grumentum,
  cannae,
  zela,
  'zama-legion': zamaLegion,
};

export const BUILT_IN_IDS: readonly string[] = Object.keys(BATTLES);

/** The ids that a name could mean: its own, or else all that begin with it. */
export function matchingIds(name: string): string[] {
  const wanted = name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  return BUILT_IN_IDS.includes(wanted) ? [wanted] : BUILT_IN_IDS.filter((id) => wanted && id.startsWith(wanted));
}

/** A fresh copy of a built-in battle, with its optional rules off. */
export function builtIn(id: string): Scenario {
  return { id, ...structuredClone(BATTLES[id]) };
}
