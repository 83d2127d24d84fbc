import { type Command, Option } from 'commander';
import type { RunResult } from '../../training/run/run-state.ts';
import { printResult } from '../options.ts';
import {
  addTrainingOptions,
  learnerOption,
  runSummary,
  SETTLED,
  scoreLines,
  settingsOf,
  type TrainingFlags,
  watched,
} from '../training-options.ts';

interface TrainFlags extends TrainingFlags {
  resume?: string;
  export?: boolean;
}

async function exportRun({ model, plugins }: RunResult): Promise<string> {
  const { writeExport } = await import('../export-files.ts');
  return (await writeExport(model, { plugin: plugins })).out;
}

/** A model that needs its author's code does not export, and plays only with that code named. */
async function nextStep({ out, model, settings }: RunResult): Promise<string> {
  const { loadModel } = await import('../../models/load.node.ts');
  const { features, tfjs, value } = (await loadModel(model)).architecture;
  const code = [tfjs && `network=${settings.network}`, features && `features=${settings.features}`].filter(Boolean);
  const plugins = settings.plugin.map((file) => ` --plugin ${file}`).join('');
  if (value) return `These scores are without planning. Play it in full with: acies eval ${out} tactician${plugins}`;
  if (code.length > 0) return `Play it with: acies eval ${out}:${code.join(',')} aggressor${plugins}`;
  return `Export it with: acies export ${out} --format js --out opponent.mjs${plugins}`;
}

async function run(options: TrainFlags, command: Command): Promise<void> {
  const { resumeTraining, train } = await import('../../training/run/run.ts');
  const { resume, steps, minutes, workers, redis, redisWait, out, export: forExport } = options;
  const settings = await settingsOf(options, command);
  const result = await watched((watch) =>
    resume === undefined
      ? train(settings, { ...watch, workers, redis, redisWait, forExport, out })
      : resumeTraining(resume, { ...watch, steps, minutes, workers, redis, redisWait, forExport }),
  );
  let opponent: string | undefined;
  try {
    if (forExport && result.finished) opponent = await exportRun(result);
  } finally {
    // An export that cannot be written does not cost the scores.
    const details = [
      ...scoreLines(result.scores),
      `The model, metrics and report.html are in ${result.out}`,
      opponent ? `The exported opponent is ${opponent}` : await nextStep(result),
    ];
    printResult(options, { ...result, opponent }, runSummary(result, details));
  }
}

export function addTrain(program: Command): void {
  addTrainingOptions(program.command('train').description('train a network'))
    .addOption(learnerOption())
    .addOption(
      new Option('--resume <dir>', "go on from a run's last checkpoint, to its own length or a new one").conflicts(
        SETTLED,
      ),
    )
    .option('--export', "also write opponent.mjs in the run's folder")
    .action(run);
}
