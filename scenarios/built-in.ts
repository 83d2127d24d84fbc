import { InputError } from '../env/errors.ts';
import { retiredBattle, retiredName } from '../env/migrations/migrate.ts';
import type { Scenario } from '../env/scenario.ts';
import akragas from './battles/akragas.yaml';
import baecula from './battles/baecula.yaml';
import bagradas from './battles/bagradas.yaml';
import cannae from './battles/cannae.yaml';
import cannaePublished from './battles/cannae-published.yaml';
import castulo from './battles/castulo.yaml';
import crimissosRiver from './battles/crimissos-river.yaml';
import dertosa from './battles/dertosa.yaml';
import greatPlains from './battles/great-plains.yaml';
import greatPlainsPublished from './battles/great-plains-published.yaml';
import grumentum from './battles/grumentum.yaml';
import ilipa from './battles/ilipa.yaml';
import lakeTrasimenus from './battles/lake-trasimenus.yaml';
import metaurus from './battles/metaurus.yaml';
import secondBeneventum from './battles/second-beneventum.yaml';
import ticinus from './battles/ticinus.yaml';
import trebbia from './battles/trebbia.yaml';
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
  bagradas,
  trebbia,
  'lake-trasimenus': lakeTrasimenus,
  'cannae-published': cannaePublished,
  dertosa,
  'second-beneventum': secondBeneventum,
  castulo,
  metaurus,
  ilipa,
  'great-plains-published': greatPlainsPublished,
};

export const BUILT_IN_IDS: readonly string[] = Object.keys(BATTLES);

/** The names that stand for several battles. Results are compared across versions on the numbered ones, so those never change. */
// biome-ignore format: a table
const SETS: Record<string, readonly string[]> = {
  all: BUILT_IN_IDS,
  'seen-v1': ['akragas', 'ticinus', 'crimissos-river', 'baecula', 'zama', 'great-plains', 'grumentum', 'cannae', 'zela'],
  // No shipped agent is trained, tuned or selected on these.
  'unseen-v1': [
    'bagradas', 'trebbia', 'lake-trasimenus', 'cannae-published', 'dertosa',
    'second-beneventum', 'castulo', 'metaurus', 'ilipa', 'great-plains-published',
  ],
};

/** The battles of the set with this name, if there is one. */
export function setNamed(name: string): readonly string[] | undefined {
  return Object.entries(SETS).find(([own]) => !/[./\\]/.test(name) && fold(own) === fold(name))?.[1];
}

/** The names, with each set's battles in its place. */
export function expandSets(names: readonly string[]): string[] {
  return names.flatMap((name) => setNamed(name) ?? name);
}

/** A fresh copy of a built-in battle, with its optional rules off. */
export function builtIn(id: string): Scenario {
  return { id, ...structuredClone(BATTLES[id]) };
}

/**
 * The battle with this id, or the one whose id begins so. Of `cannae` and `cannae-published`, that is the shorter.
 * If there is none, `file` is what to suggest.
 */
export function builtInNamed(name: string, file?: string): Scenario {
  const wanted = fold(name);
  const begun = BUILT_IN_IDS.filter((id) => wanted && fold(id).startsWith(wanted));
  const id = begun.find((each) => begun.every((other) => other.startsWith(each)));
  if (id) return builtIn(id);
  const retired = retiredBattle(name.trim().toLowerCase());
  if (retired) return retired;
  if (begun.length > 1) throw new InputError(`"${name}" could be any of these battles: ${begun.join(', ')}.`);
  if (setNamed(name)) throw new InputError(`"${name}" is a set of battles, and one battle is needed here.`);
  const guess = file ?? nearest(name, [...BUILT_IN_IDS, ...Object.keys(SETS)]);
  const hint = guess ? ` Did you mean "${guess}"?` : '';
  throw new InputError(
    `There is no battle or file "${name}".${hint} The built-in battles are: ${BUILT_IN_IDS.join(', ')}.`,
  );
}

/** The same, but for a battle that has been replaced it gives the one that environment 1 knew by the name. */
export function earlierBuiltInNamed(name: string, file?: string): Scenario {
  const scenario = builtInNamed(name, file);
  return retiredBattle(retiredName(scenario.id) ?? '') ?? scenario;
}
