import type { Command } from 'commander';
import { jsonOption, pluginOption, printResult, wholeNumber } from '../options.ts';

interface ReviewFlags {
  model?: string;
  simulations?: number;
  plugin?: string[];
  json?: boolean;
}

async function review(file: string, flags: ReviewFlags): Promise<void> {
  const { reviewGame } = await import('../../agents/review/review.ts');
  const { reviewText } = await import('../../evaluation/text/review.ts');
  const { loadConsul, loadModel } = await import('../../models/load.node.ts');
  const { loadPlugins } = await import('../../scenarios/plugins.ts');
  const { readRecord } = await import('../record-file.ts');
  await loadPlugins(flags.plugin ?? []);
  const record = readRecord(file);
  const model = await (flags.model === undefined ? loadConsul() : loadModel(flags.model));
  const result = reviewGame(record, model, { simulations: flags.simulations });
  printResult(flags, result, reviewText(result, record));
}

export function addReview(program: Command): void {
  program
    .command('review')
    .description('grade each turn of a recorded game, and tell skill from luck')
    .argument('<file>', 'a record, from the page or from eval --record')
    .option('--model <path>', 'the value model that judges it: a .safetensors file or a run folder (default: consul)')
    .option('--simulations <n>', 'playouts for the plan of a turn (default: as many as fit in seconds)', wholeNumber(1))
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(review);
}
