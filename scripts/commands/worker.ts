import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { untilInterrupted } from '../interrupt.ts';
import { redisOption, repeated, workersOption } from '../options.ts';

export function addWorker(program: Command): void {
  program
    .command('worker')
    .description('lend this machine to the runs and matches that use a Redis')
    .addOption(redisOption('redis://[:PASSWORD@]HOST[:PORT], or rediss://… for TLS').makeOptionMandatory())
    .addOption(workersOption())
    .option(
      '--plugin <file>',
      'a module that runs may use here: rules, network, features, lead or agent (repeatable)',
      repeated,
    )
    .action(async (flags: { redis: string; workers?: number; plugin?: string[] }) => {
      const { redis, workers = availableParallelism(), plugin = [] } = flags;
      const { serveRuns } = await import('../../workers/redis/worker.ts');
      await serveRuns({ redis, workers, plugins: plugin, signal: untilInterrupted().signal, notify: console.error });
      process.exit();
    });
}
