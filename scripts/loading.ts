// What commands import, lazily, to read battles.
import * as z from 'zod';

export { ScenarioError } from '../scenarios/file/problems.ts';
export { loadPlugins } from '../scenarios/plugins.ts';
export { loadScenarioSet, scenarioOfGame } from '../scenarios/set.ts';
export { switchEach } from '../scenarios/switches.ts';

// A command parses with each schema about once, so compiling them only slows its start.
z.config({ jitless: true });
