// Estimates with no value network: the tactician prices each proposal in banners, and needs no rule to allow it.

import { type Assessment, assess } from '../../agents/scripted/tactician/assessment.ts';
import { card } from '../../agents/scripted/tactician/cards.ts';
import { battleBack, flags, response } from '../../agents/scripted/tactician/defence.ts';
import { attackValue } from '../../agents/scripted/tactician/exchange.ts';
import { gainOf, rallyWorth } from '../../agents/scripted/tactician/orders.ts';
import { NO_ATTACK, valueAt } from '../../agents/scripted/tactician/plans.ts';
import { WEIGHTS } from '../../agents/scripted/tactician/weights.ts';
import { appraise } from '../../agents/search/appraisal.ts';
import { bannersNeeded } from '../../env/analysis/objectives.ts';
import { mayAttackAfter } from '../../env/battle/order.ts';
import type { Piece } from '../../env/battle/profile.ts';
import { distance, type Hex, OFF_BOARD } from '../../env/board/hex.ts';
import { opponent, type Side } from '../../env/board/side.ts';
import { ATTACK, BONUS_ATTACK } from '../../env/combat/kinds.ts';
import { pressesOn } from '../../env/combat/momentum.ts';
import type { Choice } from '../../env/state/actions.ts';
import { MAY_ATTACK } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { clamp } from '../../env/sums.ts';
import { changeBoard } from '../position/change.ts';
import type { Estimator, Weighed } from './estimate.ts';
import { orderOfCard } from './moment.ts';

/** What `appraise` gives for a banner and the unit that is lost with it. */
const BANNER_LEAD = 0.8;
/** The tactician gives an infinite price to what it always or never does. */
const MOST_BANNERS = 3;
const SUREST = 0.999;

const DECIDERS = new Map([
  [STEP.card as number, card],
  [STEP.respond, response],
  [STEP.flags, flags],
  [STEP.battleBack, battleBack],
]);

const logitOf = (value: number) => Math.atanh(clamp(value, -SUREST, SUREST));

/** The tactician's scores for these choices of the pending step. Any other choice is to do nothing, which gains nothing. */
function choiceGains(known: State, bot: Side, choices: Choice[]): Float64Array {
  const scores = new Float64Array(choices.length);
  const state = known.clone();
  state.chooser = bot;
  state.clearOptions();
  for (const choice of choices) state.offer(choice);
  if (choices.length > 0) DECIDERS.get(state.step)?.(state, scores);
  return scores;
}

function moveGain(assessment: Assessment, piece: Piece, to: Hex, isLegal: boolean): number {
  const { state } = assessment;
  const { step } = state;
  const from = state.hexOf(piece);
  const isLeader = state.battle.isLeader(piece);
  if (to === OFF_BOARD && (isLeader || !isLegal)) return -WEIGHTS.leaderStake;
  const isOrderedMove = state.piece < 0 || step === STEP.move;
  const pressing = !isLeader && pressesOn(state, piece) ? BONUS_ATTACK : NO_ATTACK;
  const attackHere =
    isOrderedMove && state.has(piece, MAY_ATTACK) ? ATTACK : step === STEP.extraHex ? pressing : NO_ATTACK;
  const keepsAttack = !isOrderedMove || mayAttackAfter(state.profile(piece), state.orderOf(piece), distance(from, to));
  const attackThere = step === STEP.advance && state.kind === ATTACK ? pressing : keepsAttack ? attackHere : NO_ATTACK;
  const gain = valueAt(assessment, piece, to, attackThere) - valueAt(assessment, piece, from, attackHere);
  return step === STEP.flags ? gain - WEIGHTS.standingFirm : gain;
}

/** `judge` gives the result that the bot expects in the position, if it has a better opinion than the tactician's. */
export function tacticianEstimator(judge?: (state: State, bot: Side) => number | undefined): Estimator {
  return (known, bot, options) => {
    const perBanner = BANNER_LEAD / Math.sqrt(bannersNeeded(known, bot) + bannersNeeded(known, opponent(bot)));
    const choices = [
      ...new Set(options.flatMap(({ proposal }) => (proposal.type === 'choice' ? [proposal.choice] : []))),
    ];
    const scores = choiceGains(known, bot, choices);
    let assessment: Assessment | undefined;
    function assessFor(side: Side): Assessment {
      if (assessment?.state.chooser === side) return assessment;
      const state = known.clone();
      state.chooser = side;
      assessment = assess(state);
      return assessment;
    }
    function appraised(change?: Parameters<typeof changeBoard>[1]): number {
      const state = known.clone();
      if (change) changeBoard(state, change);
      // There is one assessment, and `appraise` takes it over.
      assessment = undefined;
      return logitOf(appraise(state, bot));
    }

    function gain({ proposal, choices: line }: Weighed): number {
      switch (proposal.type) {
        case 'choice':
          return scores[choices.indexOf(proposal.choice)];
        case 'orders':
          return proposal.pieces.reduce((sum, piece) => sum + gainOf(assessFor(bot), piece, orderOfCard(known)), 0);
        case 'rally':
          return rallyWorth(assessFor(bot), proposal.piece);
        case 'attack': {
          const kind = known.step === STEP.bonusAttack ? BONUS_ATTACK : ATTACK;
          return attackValue(assessFor(bot), proposal.piece, proposal.target, kind);
        }
        case 'move': {
          // Some front ends let the winner choose where the loser goes.
          const side = known.sideOf(proposal.piece);
          return (side === bot ? 1 : -1) * moveGain(assessFor(side), proposal.piece, proposal.to, line !== undefined);
        }
        default:
          return proposal.type === 'board' ? (appraised(proposal.change) - appraised()) / perBanner : 0;
      }
    }

    const gains = options.map((option) => clamp(gain(option), -MOST_BANNERS, MOST_BANNERS));
    // The position's own value already counts on the best ordinary option being taken.
    const ordinary = gains.filter((_, place) => options[place].proposal.type !== 'board');
    const best = ordinary.length > 0 ? Math.max(...ordinary) : 0;
    const judged = judge?.(known, bot);
    const now = judged === undefined ? appraised() : logitOf(judged);
    return gains.map((each) => now + perBanner * (each - best));
  };
}
