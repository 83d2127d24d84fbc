import { type Command, Option } from 'commander';
import { jsonOption, listed, pluginOption, wholeNumber } from '../options.ts';
import type { PageOptions, PlayOptions } from '../page.ts';

/** A browser stores a game under the page's address, so `play` keeps to one. */
const PLAY_PORT = 8216;

function addPageOptions(command: Command, port: number): Command {
  return command
    .addOption(
      new Option('--port <n>', 'the port on 127.0.0.1; 0 takes a free one')
        .argParser(wholeNumber(0, 65535))
        .default(port),
    )
    .option('--no-open', 'do not open a browser')
    .addOption(new Option('--out <dir>', 'write the page there as index.html, which needs no server').conflicts('port'))
    .addOption(pluginOption())
    .addOption(jsonOption());
}

export function addPlay(program: Command): void {
  const command = program
    .command('play')
    .description('play against the network in a browser')
    .option('--scenario <battle>', 'a built-in name, a file or "generated:N" (default: akragas)')
    .option('--with <rule>', 'switch a rule on, or add it (repeatable)', listed)
    .option('--without <rule>', 'switch a rule off (repeatable)', listed)
    .addOption(new Option('--side <side>', 'your side').choices(['south', 'north']))
    .addOption(new Option('--level <n>', 'the opponent, from 1 to 8').argParser(wholeNumber(1, 8)).conflicts('model'))
    .option('--model <path>', 'your own opponent: a .safetensors file or a run folder')
    .option('--seed <n>', 'the seed of cards and dice (default: a new one for each game)', wholeNumber(0));
  addPageOptions(command, PLAY_PORT).action(async (options: PlayOptions) => (await import('../page.ts')).play(options));
}

export function addReplay(program: Command): void {
  const command = program
    .command('replay')
    .description('step through a recorded game in a browser')
    .argument('<file>', 'a record, from the page or from eval --record')
    .option('--model <path>', 'the network for its percentages: a .safetensors file or a run folder (default: consul)');
  addPageOptions(command, 0).action(async (file: string, options: PageOptions) =>
    (await import('../page.ts')).replay(file, options),
  );
}
