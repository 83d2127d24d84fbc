export { type Chances, type Forecast, forecast } from './analysis/forecast.ts';
export { buildBattle, compileBattle } from './battle/compile.ts';
export {
  cardOrGroupSchema,
  cardSchema,
  flag,
  hexSchema,
  listOf,
  oneOrMore,
  type Selector,
  selector,
  sideSchema,
  whole,
} from './battle/parameters.ts';
export { defineRule, type Problem, type Rule } from './battle/rule.ts';
export { members, type RuleKit } from './battle/rule-kit.ts';
export type { Subject, Wording } from './battle/wording.ts';
export { CARD_NAMES, type CardName, cardSet, cardTitle, hasCard, STANDARD_DECK } from './board/cards.ts';
export { FACE_NAMES, type FaceName } from './board/faces.ts';
export { distance, HEX_COUNT, type Hex, hexName, neighbour, parseHex, seenBy } from './board/hex.ts';
export { NONE, opponent, parseSide, SIDE_NAMES, type SideName } from './board/side.ts';
export { TERRAIN_NAMES, type TerrainName } from './board/terrain.ts';
export { colourOf, TYPE_FIGURES, UNIT_TYPES, type UnitType } from './board/types.ts';
export { ROLL_NAMES } from './combat/kinds.ts';
export { loseBlocks } from './combat/losses.ts';
export { decodeText } from './decode.ts';
export * as drawing from './draw/parts.ts';
export type { Drawable } from './draw/position.ts';
export { drawSvg } from './draw/svg.ts';
export { drawText } from './draw/text.ts';
export { InputError, messageOf } from './errors.ts';
export { createGame, Game, type GameOptions, restoreGame } from './game/game.ts';
export type { GameRecord } from './game/record-format.ts';
export { MAX_RECORD_BYTES, parseRecord, replay } from './game/replay.ts';
export { resample, toView } from './game/resample.ts';
export { type Agent, View } from './game/view.ts';
export type { LeaderJson, UnitJson, ViewJson } from './game/view-json.ts';
export { Env, type TimeStep } from './gym/env.ts';
export {
  type AutoresetMode,
  type Battles,
  DEFAULT_MAX_TURNS,
  type EnvOptions,
  type VectorEnvOptions,
} from './gym/options.ts';
export { VectorEnv } from './gym/vector-env.ts';
export type { Batch, Lines } from './observations/batch.ts';
export {
  CANDIDATE_LAYOUT,
  type CandidateBatch,
  type CandidateTarget,
  candidates,
  writeCandidates,
} from './observations/candidates.ts';
export type { Encoder, Observation, TensorDefinition } from './observations/observation.ts';
export type { ObservationDefinition } from './observations/own.ts';
export { type PiecesBatch, pieces } from './observations/pieces.ts';
export { type PlanesBatch, planes } from './observations/planes.ts';
export { PLANES_LAYOUT } from './observations/planes-layout.ts';
export { allObservations, findObservation, registerObservation } from './observations/registry.ts';
export type { ArraySpace, Space, TensorSpace } from './observations/space.ts';
export { TACTICS_LAYOUT, tactics, tacticsWriter } from './observations/tactics.ts';
export type { DieResult, WantedRoll } from './play/dice.ts';
export { rollNumber } from './play/dice.ts';
export { isFallingBack } from './play/orders.ts';
export type { RollOutcome } from './play/throws.ts';
export { addBanners, checkVictory } from './play/victory.ts';
export { deriveSeed, Rng } from './random.ts';
export { describeRule, type ExplainedRule, explainRules, type RuleWords, ruleTitle } from './rules/explain.ts';
export { addLimitedAction, useParameters, usesText } from './rules/limited-use.ts';
export { allRules, registerRule } from './rules/registry.ts';
export { type Army, LIMITS, type RuleEntry, type Scenario, type UnitSetUp } from './scenario.ts';
export { ACCEPT, ACTION_COUNT, type Action, DECLINE, DONE } from './state/actions.ts';
export type { GameEvent, Result } from './state/events.ts';
export type { State } from './state/state.ts';
export { ENVIRONMENT_VERSION } from './version.ts';
