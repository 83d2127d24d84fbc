import type { Problem } from '../../env/battle/rule.ts';
import { InputError } from '../../env/errors.ts';

export type Path = Problem['path'];

/** Something wrong in a scenario file. */
export interface FileProblem extends Problem {
  /** From 1. Absent if the scenario was not given as text. */
  line?: number;
  suggestion?: string;
  /** The battle can be played as it stands: the problem is in a rule that is switched off, or is a lost letter. */
  dormant?: boolean;
}

function describeProblem(file: string, { line, message, suggestion }: FileProblem): string {
  const text = `${file}${line === undefined ? '' : `:${line}`}: ${message}${suggestion ? ` ${suggestion}` : ''}`;
  // What a file says must not reach a terminal as control codes.
  return text.replace(/\p{Cc}/gu, ' ');
}

export class ScenarioError extends InputError {
  readonly problems: FileProblem[];

  constructor(file: string, problems: FileProblem[]) {
    const lines = problems.map((problem) => describeProblem(file, problem));
    super(lines.length === 1 ? lines[0] : [`${file} has ${lines.length} problems.`, ...lines].join('\n'));
    this.problems = problems;
  }
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value as a message names it. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isMapping(value)) return 'a mapping';
  const text = String(value ?? '');
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
