import { InputError } from '../env/errors.ts';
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
import { fold, nearest } from './words.ts';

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

/** A fresh copy of a built-in battle, with its optional rules off. */
export function builtIn(id: string): Scenario {
  return { id, ...structuredClone(BATTLES[id]) };
}

/** The battle with this id, or the only one whose id begins so. If there is none, `file` is what to suggest. */
export function builtInNamed(name: string, file?: string): Scenario {
  const wanted = fold(name);
  const begun = BUILT_IN_IDS.filter((id) => wanted && fold(id).startsWith(wanted));
  const id = begun.find((each) => fold(each) === wanted) ?? (begun.length === 1 ? begun[0] : undefined);
  if (id) return builtIn(id);
  if (begun.length > 1) throw new InputError(`"${name}" could be any of these battles: ${begun.join(', ')}.`);
  const guess = file ?? nearest(name, BUILT_IN_IDS);
  const hint = guess ? ` Did you mean "${guess}"?` : '';
  throw new InputError(
    `There is no battle or file "${name}".${hint} The built-in battles are: ${BUILT_IN_IDS.join(', ')}.`,
  );
}
