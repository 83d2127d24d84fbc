// The tactician as a guide: its own scores for a policy, and `appraise` for a value.
import { mayAttackAfter } from '../../env/battle/order.ts';
import { perBattle } from '../../env/battle/per-battle.ts';
import { OFF_BOARD } from '../../env/board/hex.ts';
import { ATTACK } from '../../env/combat/kinds.ts';
import type { View } from '../../env/game/view.ts';
import { recallRoutes } from '../../env/motion/route-step.ts';
import { routes } from '../../env/motion/routes.ts';
import { Rng } from '../../env/random.ts';
import { type Choice, LEAVE_BOARD } from '../../env/state/actions.ts';
import { MAX_OPTIONS } from '../../env/state/layout.ts';
import { MAY_ATTACK } from '../../env/state/marks.ts';
import { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { tactician } from '../scripted/index.ts';
import { type Assessment, assess } from '../scripted/tactician/assessment.ts';
import { NO_ATTACK, valueAt } from '../scripted/tactician/plans.ts';
import { appraise } from './appraisal.ts';
import type { Guide } from './guide.ts';

const BANNERS_PER_LOGIT = 0.05;
/** Keeps the tactician's own choice ahead of any that it scores the same. */
const TIE_BREAK = 0.1;

const scratchFor = perBattle((battle) => new State(battle));
const optionScores = new Float64Array(MAX_OPTIONS);

function scoreHex(assessment: Assessment, choice: Choice): number {
  const { state } = assessment;
  const hex = choice === LEAVE_BOARD ? OFF_BOARD : choice;
  const { piece } = state;
  recallRoutes(state);
  const steps = routes.steps[routes.endAt(hex)];
  const mayAttack = state.has(piece, MAY_ATTACK) && mayAttackAfter(state.profile(piece), state.orderOf(piece), steps);
  return valueAt(assessment, piece, hex, mayAttack ? ATTACK : NO_ATTACK);
}

/** The tactician drops a route as soon as it cannot be the best, so it leaves no scores for them. */
function scoreRoutes(state: State, scores: Float64Array): void {
  const assessment = assess(state);
  for (let index = 0; index < state.optionCount; index++) scores[index] = scoreHex(assessment, state.option(index));
}

const ROUTE_STEPS: number[] = [STEP.move, STEP.evade, STEP.retreat];

/** Where the tactician compares no scores, its choice is the only one. */
function logits(view: View): number[] {
  const { state } = view;
  const scores = optionScores.fill(-Infinity);
  const chosen = view.legalActions().indexOf(tactician.decide(view, new Rng(0), scores));
  if (ROUTE_STEPS.includes(state.step)) scoreRoutes(scratchFor(state.battle).copyFrom(state), scores);
  const best = scores[chosen];
  return Array.from(scores.subarray(0, view.actionCount), (score, index) => {
    if (index === chosen) return 0;
    return Number.isFinite(best) ? Math.min(0, score - best) / BANNERS_PER_LOGIT - TIE_BREAK : -Infinity;
  });
}

export const scriptedGuide: Guide = {
  act: tactician.act,
  logits,
  value: ({ state, seat }) => appraise(scratchFor(state.battle).copyFrom(state), seat),
  valuesEitherSide: true,
  // Its scores add next to nothing to what the playouts find, so they do little but pick the options to try.
  style: { simulations: 128, width: 12, window: 20, trust: 0.0005, caution: 2.5, turns: 1 },
};
