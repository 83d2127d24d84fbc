export { exportJs } from './export/js.node.ts';
export {
  DEFAULT_TEMPERATURE,
  type Judgement,
  type NetworkAgent,
  type NetworkOptions,
  networkAgent,
} from './network.ts';
export { aggressor, random, SCRIPTED, type ScriptedAgent } from './scripted/index.ts';
