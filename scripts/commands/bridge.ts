import type { Command } from 'commander';

export function addBridge(program: Command): void {
  program
    .command('bridge', { hidden: true })
    .description('run games for the Python client, over stdin and stdout')
    .action(async () => (await import('../bridge/serve.ts')).serveBridge());
}
