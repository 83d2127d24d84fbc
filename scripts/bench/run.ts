import { availableParallelism, cpus } from 'node:os';
import { deriveSeed } from '../../env/random.ts';
import { table } from '../../evaluation/text/table.ts';
import { expandSets } from '../../scenarios/built-in.ts';
import { loadScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import type { Figure } from './benchmark.ts';
import { runAcies } from './command-line.ts';
import { BENCHMARKS, UNMOVED_BY } from './names.ts';

export interface BenchReport {
  machine: string;
  figures: (Figure & { benchmark: string; scenario: string })[];
}

const GENERATED_BATTLES = 32;

async function measure(benchmark: string, scenario: string, seconds: number): Promise<BenchReport['figures']> {
  const set = await loadScenarioSet([scenario]);
  const length = scenario === 'generated' ? GENERATED_BATTLES : 1;
  const scenarios = Array.from({ length }, (_, game) => scenarioOfGame(set, game, deriveSeed(0, 'bench', game)));
  const figures = await (await BENCHMARKS[benchmark]())({ scenarios, scenarioName: scenario, seconds });
  return figures.map((figure) => ({ benchmark, scenario, ...figure }));
}

/** Each benchmark of each battle has a process to itself, so that what V8 compiled for one cannot slow the next. */
export async function runBenchmarks(names: string[], battles: string[], seconds: number): Promise<BenchReport> {
  const machine = `${availableParallelism()} cores, ${cpus()[0]?.model}, ${process.arch}, Node ${process.versions.node}`;
  const scenarios = expandSets(battles);
  if (names.length === 1 && scenarios.length === 1)
    return { machine, figures: await measure(names[0], scenarios[0], seconds) };
  // A battle that does not load is reported before any time is spent.
  await loadScenarioSet(scenarios);
  const figures = names.flatMap((name) =>
    scenarios.flatMap((scenario) => {
      console.error(`${name}: ${scenario}`);
      const battle = UNMOVED_BY.scenario.includes(name) ? [] : ['--scenario', scenario];
      const time = UNMOVED_BY.seconds.includes(name) ? [] : ['--seconds', String(seconds)];
      const output = runAcies('bench', name, ...battle, ...time, '--json');
      return (JSON.parse(output) as BenchReport).figures.map((figure) => ({ ...figure, scenario }));
    }),
  );
  return { machine, figures };
}

/** A row for each figure and a column for each battle. */
export function reportText({ machine, figures }: BenchReport): string {
  const number = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
  const label = ({ name, unit }: Figure) => `${name} (${unit})`;
  const scenarios = [...new Set(figures.map(({ scenario }) => scenario))];
  const rows = [...new Set(figures.map(label))].map((row) => [
    row,
    ...scenarios.map((scenario) => {
      const figure = figures.find((each) => label(each) === row && each.scenario === scenario);
      return figure ? number.format(figure.value) : '';
    }),
  ]);
  return `${machine}\n${table([['', ...scenarios], ...rows])}`;
}
