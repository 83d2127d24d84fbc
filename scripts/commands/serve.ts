import { type Command, Option } from 'commander';
import { InputError } from '../../env/errors.ts';
import { mostThreads } from '../../env/threads.node.ts';
import { AGENT_HELP } from '../match-options.ts';
import { jsonOption, listed, pluginOption, positiveNumber, wholeNumber } from '../options.ts';
import type { ServeFlags } from '../serve/serve.ts';

const HTTP_ONLY = ['port', 'host', 'allowOrigin', 'allowHost', 'json'];

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('play as a guest in the games of other programs, over JSON lines or HTTP')
    .argument('<agent>', AGENT_HELP)
    .addOption(new Option('--stdio', 'a message a line, on stdin and stdout').conflicts(HTTP_ONLY))
    .option('--port <n>', 'serve HTTP on this port; 0 picks a free one', wholeNumber(0, 65535))
    .option('--host <address>', 'listen there; anywhere but loopback needs a token', '127.0.0.1')
    .addOption(new Option('--token <text>', 'what requests must give as "Authorization: Bearer"').env('ACIES_TOKEN'))
    .option('--allow-origin <origin>', 'a web page that may call, such as https://example.org (repeatable)', listed)
    .option('--allow-host <name>', 'another name that the server is reached by (repeatable)', listed)
    .option('--max-games <n>', 'the most that may be open', wholeNumber(1), 500)
    .option('--idle-minutes <m>', 'a game left for so long gives way to a new one', positiveNumber, 60)
    .option('--max-body <kb>', 'the largest message', wholeNumber(1, 16_384), 256)
    .option('--think-ms <ms>', 'the most time for a decision', wholeNumber(1, 600_000), 10_000)
    .option(
      '--workers <n>',
      'the most threads that think (default: one a core, and at least 4)',
      wholeNumber(1, mostThreads()),
    )
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(async (agent: string, flags: ServeFlags, command: Command) => {
      // The variable may be set for another server.
      if (flags.stdio && command.getOptionValueSource('token') === 'cli')
        throw new InputError('--token has no effect with --stdio: it guards only HTTP.');
      if (!flags.stdio && flags.port === undefined) throw new InputError('Say how to serve: --stdio, or --port N.');
      await (await import('../serve/serve.ts')).serve(agent, flags);
    });
}
