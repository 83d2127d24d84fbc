import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ExportOptions } from '../export-files.ts';
import { jsonOption, pluginOption, printResult } from '../options.ts';

function temperatureOf(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text)) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 up.');
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('turn a trained model into an opponent for other programs')
    .argument('<model>', 'a .safetensors file, the folder of a run, general, imperator, consul, or level1 to level8')
    .addOption(
      new Option('--format <format>', 'js is a whole opponent in one ES module; the others hold the network')
        .choices(['js', 'onnx', 'tfjs'])
        .default('js'),
    )
    .option('--out <path>', 'the file or folder to write (default: beside the model)')
    .option('--temperature <t>', 'how freely it samples; 0 always takes the best action', temperatureOf)
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(async (model: string, options: ExportOptions & { json?: boolean }) => {
      const result = await (await import('../export-files.ts')).writeExport(model, options);
      printResult(options, result, `Wrote ${result.files.join(' and ')} (${Math.round(result.bytes / 1024)} KB).`);
    });
}
