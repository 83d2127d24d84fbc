import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { jsonOption, printResult } from '../options.ts';

interface ExportOptions {
  out?: string;
  temperature?: number;
  json?: boolean;
}

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

function temperatureOf(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text)) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 up.');
}

/** Writes the opponent to a file, or as `opponent.mjs` into a folder, by default the model's. */
export async function writeOpponent(source: string, options: ExportOptions = {}) {
  const [{ loadModel }, { EXPORT_HEADING, exportJs }, { writeOwnFile }] = await Promise.all([
    import('../../models/load.node.ts'),
    import('../../agents/export/js.node.ts'),
    import('../own-file.ts'),
  ]);
  const model = await loadModel(source);
  const { out: place = isFolder(source) ? source : dirname(source), temperature } = options;
  const out = isFolder(place) || /[/\\]$/.test(place) ? join(place, 'opponent.mjs') : place;
  const text = await exportJs(model, { name: basename(out, extname(out)), temperature });
  await writeOwnFile(out, text, EXPORT_HEADING, 'export');
  return { out, format: 'js', bytes: Buffer.byteLength(text) };
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('turn a trained model into an opponent for other programs')
    .argument('<model>', 'a .safetensors file or the folder of a run')
    .addOption(new Option('--format <format>', 'js is one ES module with no imports').choices(['js']).default('js'))
    .option('--out <path>', 'the file to write (default: opponent.mjs beside the model)')
    .option('--temperature <t>', 'how freely it samples; 0 always takes the best action', temperatureOf)
    .addOption(jsonOption())
    .action(async (model: string, options: ExportOptions) => {
      const result = await writeOpponent(model, options);
      printResult(options, result, `Wrote ${result.out} (${Math.round(result.bytes / 1024)} KB).`);
    });
}
