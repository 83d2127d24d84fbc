#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { Failure, messageOf } from '../env/errors.ts';
import manifest from '../package.json' with { type: 'json' };
import { addBalance } from './commands/balance.ts';
import { addBench } from './commands/bench.ts';
import { addBridge } from './commands/bridge.ts';
import { addElephants } from './commands/elephants.ts';
import { addEval } from './commands/eval.ts';
import { addExploit } from './commands/exploit.ts';
import { addExport } from './commands/export.ts';
import { addPlay, addReplay } from './commands/page.ts';
import { addReport } from './commands/report.ts';
import { addReview } from './commands/review.ts';
import { addScenarios } from './commands/scenarios.ts';
import { addServe } from './commands/serve.ts';
import { addShow } from './commands/show.ts';
import { addSuite } from './commands/suite.ts';
import { addSweep } from './commands/sweep.ts';
import { addTournament } from './commands/tournament.ts';
import { addTrain } from './commands/train.ts';
import { addValidate } from './commands/validate.ts';
import { addWorker } from './commands/worker.ts';
import { guardTerminal, reserveStdout } from './stdout.ts';

guardTerminal();

const program = new Command('acies').description(manifest.description).version(manifest.version).exitOverride();

// Such output is for programs to read.
program.hook('preAction', (_, command) => {
  if (['json', 'yaml', 'stdio'].some((name) => command.getOptionValue(name))) reserveStdout();
});

// A command's file imports its work inside the action, so that the others do not pay for it.
addScenarios(program);
addValidate(program);
addShow(program);
addTrain(program);
addSweep(program);
addEval(program);
addTournament(program);
addSuite(program);
addExploit(program);
addReport(program);
addBalance(program);
addElephants(program);
addReview(program);
addExport(program);
addServe(program);
addPlay(program);
addReplay(program);
addBridge(program);
addWorker(program);
addBench(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    // By name, because an error from a worker has lost its class.
    const isBadInput = error instanceof Error && error.name === 'InputError';
    console.error(isBadInput || error instanceof Failure ? `error: ${messageOf(error)}` : error);
    process.exitCode = isBadInput ? 2 : 1;
  }
}
