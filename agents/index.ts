export * from '../guest/index.ts';
export { exportOnnx, exportTfjs } from './export/graphs.node.ts';
export { exportJs, exportJsTypes, type JsOptions } from './export/js.node.ts';
export { AGENT_NAMES, type AgentSpec, resolveAgent } from './names.node.ts';
export {
  DEFAULT_TEMPERATURE,
  type Judgement,
  type NetworkAgent,
  type NetworkOptions,
  networkAgent,
} from './network.ts';
export { loadAgent, type OpenAgent } from './open.node.ts';
export type { DescribedAction, Lapse } from './review/judge.ts';
export {
  type Grade,
  type Review,
  type ReviewOptions,
  reviewGame,
  type SideReview,
  type TurnReview,
} from './review/review.ts';
export { aggressor, random, SCRIPTED, type ScriptedAgent, tactician } from './scripted/index.ts';
export * from './search/index.ts';
