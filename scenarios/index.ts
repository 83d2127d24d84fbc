export { BUILT_IN_IDS } from './built-in.ts';
export { loadScenario } from './load.ts';
export { loadPlugins } from './plugins.ts';
export { type Generated, loadScenarioSet, type ScenarioSet, scenarioOfGame } from './set.ts';
export type { Switches } from './switches.ts';
