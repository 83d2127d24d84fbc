import { SIDE_NAMES } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { LIMITS, type Scenario } from '../../env/scenario.ts';
import { builtInNamed, earlierBuiltInNamed } from '../built-in.ts';
import { switchRules } from '../switches.ts';
import { recognise } from '../words.ts';
import { assemble, closeGaps } from './assemble.ts';
import { battleProblems, isWithin, terrainProblems } from './checks.ts';
import { idleProblems } from './idle.ts';
import { FILE_LIMITS, SCENARIO_FORMAT } from './limits.ts';
import { type FileProblem, isMapping, type Path, quote, ScenarioError } from './problems.ts';
import { Reader } from './reader.ts';
import { fileSchema, type ScenarioFile } from './schema.ts';
import { addTags } from './tags.ts';
import { type Source, sourceOfData, sourceOfScenario } from './text.ts';

export interface ParseOptions {
  /** The scenario's id, unless it gives one. */
  id?: string;
  /** What messages call the file. */
  file?: string;
  /** Finds the battle that `extends` names. By default only built-in ones are found. */
  findBase?(name: string, isEarlier: boolean): Scenario;
}

/** What loading does otherwise than `validate`. */
export interface LoadMode {
  /** Entries that can do nothing are not looked for. */
  isLoading?: boolean;
  /** A built-in battle that has been replaced is taken as it was. */
  isEarlier?: boolean;
}

export interface Checked {
  /** Undefined if it cannot be played. */
  scenario?: Scenario;
  problems: FileProblem[];
}

function valueAt(data: Record<string, unknown>, key: string): unknown {
  return Object.entries(data).find(([typed]) => recognise(typed, [key]))?.[1] ?? undefined;
}

/** Runs the work, and turns bad input into a problem at the path. */
function attempt<Value>(problems: FileProblem[], path: Path, work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push({ path, message: error.message });
  }
}

/** Leads a problem of the whole battle back to the part of the file that caused it. */
function traceToFile(
  problem: FileProblem,
  file: ScenarioFile,
  { rules = [] }: Scenario,
  baseRules: number,
): FileProblem {
  const [key, place, ...rest] = problem.path;
  if (key !== 'rules' || typeof place !== 'number') return problem;
  const listed = file.rules?.length ?? baseRules;
  if (place >= listed + (file.moreRules?.length ?? 0)) return { ...problem, path: ['with'] };
  if (place >= listed) return { ...problem, path: ['moreRules', place - listed, ...rest] };
  if (file.rules) return problem;
  const name = rules[place].id ?? rules[place].ref?.[0] ?? rules[place].rule;
  return {
    path: ['extends'],
    message: `The inherited rule "${name}" no longer fits. ${problem.message}`,
    suggestion: `Give it the pieces that it needs, or add "without: [${name}]".`,
  };
}

function builtInBase(name: string, isEarlier: boolean): Scenario {
  if (!/[./\\]/.test(name)) return (isEarlier ? earlierBuiltInNamed : builtInNamed)(name);
  throw new InputError(
    `Only a built-in battle can be extended here, not the file ${quote(name)}. "acies show FILE --yaml" prints the battle as one file.`,
  );
}

function checkData(data: unknown, { id, findBase = builtInBase }: ParseOptions, mode: LoadMode): Checked {
  if (!isMapping(data)) {
    const message = data === null ? 'The file is empty.' : `A scenario is a mapping, not ${quote(data)}.`;
    return { problems: [{ path: [], message, suggestion: '"acies show akragas --yaml" prints one to start from.' }] };
  }
  const format = Number(valueAt(data, 'format'));
  if (format > SCENARIO_FORMAT) {
    const message = `The file is of format ${format}, and this version reads format ${SCENARIO_FORMAT}.`;
    return { problems: [{ path: ['format'], message, suggestion: 'Update acies.' }] };
  }

  const reader = new Reader();
  const { problems } = reader;
  const isPartial = String(valueAt(data, 'extends') ?? '').trim() !== '';
  const file = reader.read(fileSchema({ partial: isPartial }), data) as ScenarioFile;
  const unreadable = problems.map(({ path }) => path);
  problems.push(...terrainProblems(file.terrain));
  const { extends: baseName } = file;
  const base = baseName ? attempt(problems, ['extends'], () => findBase(baseName, mode.isEarlier ?? false)) : undefined;
  if (baseName && !base) return { problems };

  const assembled = assemble(file, base);
  // Pieces that could not be read have been reported, and cannot be picked.
  const hasArmies = SIDE_NAMES.every(
    (side) => assembled[side].units && !unreadable.some(([key]) => recognise(String(key), [side])),
  );
  const whole = file.moreTags && hasArmies ? addTags(assembled, file.moreTags, problems) : assembled;
  const scenario =
    attempt(problems, [file.with ? 'with' : 'without'], () => switchRules(whole, closeGaps(file))) ?? whole;
  if ((scenario.rules?.length ?? 0) > LIMITS.rules)
    problems.push({
      path: ['moreRules'],
      message: `A battle has at most ${LIMITS.rules} rules.`,
      suggestion: 'Remove some.',
    });
  const inherited = file.rules ? 0 : (base?.rules?.length ?? 0);
  // What could not be read has been reported once, and would be again as missing or as a selector too wide.
  const isEcho = ({ path }: FileProblem) => {
    const [list, place, key] = path as ['rules' | 'moreRules', number, string];
    const isGiven = file[list]?.[place]?.[key] !== undefined;
    return typeof place === 'number' && unreadable.some((other) => isWithin(other, path.slice(0, isGiven ? 3 : 2)));
  };
  const found = battleProblems(scenario, (place) => place >= inherited);
  problems.push(...found.map((one) => traceToFile(one, file, scenario, inherited)).filter((one) => !isEcho(one)));
  if (problems.some(({ dormant }) => !dormant)) return { problems };
  const ready = { ...(id && { id }), ...closeGaps(scenario) };
  if (mode.isLoading) return { scenario: ready, problems };
  const idle = idleProblems(scenario, (place) => place >= inherited);
  problems.push(...idle.map((one) => ({ ...traceToFile(one, file, scenario, inherited), dormant: true })));
  return { scenario: ready, problems };
}

/** A file that was written for a battle which has since been replaced, and fits only that, is played on it. */
function checkOnEitherBase(data: unknown, options: ParseOptions, mode: LoadMode): Checked {
  const checked = checkData(data, options, mode);
  if (checked.scenario || mode.isEarlier || !isMapping(data) || !valueAt(data, 'extends')) return checked;
  const { scenario } = checkData(data, options, { isLoading: true, isEarlier: true });
  if (!scenario) return checked;
  const suggestion =
    'The file is played on the earlier zama-legion, which it fits. Mend it, or extend "zama-legion-1".';
  return { scenario, problems: checked.problems.map((problem) => ({ ...problem, suggestion, dormant: true })) };
}

export function checkSource(
  { data, problems: unread, lineOf }: Source,
  options: ParseOptions,
  mode: LoadMode = {},
): Checked {
  const { scenario, problems } =
    data === undefined ? { scenario: undefined, problems: [] } : checkOnEitherBase(data, options, mode);
  const all = [...unread, ...problems];
  const listed = all
    .slice(0, FILE_LIMITS.problems)
    .map((problem) => (lineOf ? { line: lineOf(problem.path), ...problem } : problem))
    .sort((one, other) => (one.line ?? 0) - (other.line ?? 0));
  if (all.length > listed.length)
    listed.push({ path: [], message: `${all.length - listed.length} more are not listed.` });
  return { scenario: unread.every(({ dormant }) => dormant) ? scenario : undefined, problems: listed };
}

const sourceOf = (input: unknown) => (typeof input === 'string' ? sourceOfScenario(input) : sourceOfData(input));

/** Reads YAML or JSON text, or data already parsed, and lists every problem. It touches no file. */
export function checkScenario(input: unknown, options: ParseOptions = {}): Checked {
  return checkSource(sourceOf(input), options);
}

export function playable({ scenario, problems }: Checked, file = 'scenario'): Scenario {
  if (!scenario) throw new ScenarioError(file, problems);
  return scenario;
}

/** The same, but gives the scenario, or throws a `ScenarioError` that holds the problems. */
export function parseScenario(input: unknown, options: ParseOptions = {}): Scenario {
  return playable(checkSource(sourceOf(input), options, { isLoading: true }), options.file);
}
