// Estimates by a value network: each proposal is carried out, allowed or not, and the network values what comes of it.

import { isAtRest, stepOn } from '../../agents/planner/driver.ts';
import { mayAttackAfter, PLAIN_ORDER } from '../../env/battle/order.ts';
import type { Piece } from '../../env/battle/profile.ts';
import { distance, type Hex } from '../../env/board/hex.ts';
import { opponent, type Side } from '../../env/board/side.ts';
import { declareAttack } from '../../env/combat/attacks.ts';
import { ATTACK, BONUS_ATTACK } from '../../env/combat/kinds.ts';
import { loseBlocks } from '../../env/combat/losses.ts';
import { kindOfAttack } from '../../env/combat/targets.ts';
import { isWaypoint } from '../../env/motion/ground.ts';
import { goForward } from '../../env/motion/moves.ts';
import { routes, START } from '../../env/motion/routes.ts';
import { travel } from '../../env/motion/travel.ts';
import { pushMovesAndBattles } from '../../env/play/carry-out.ts';
import { guessHand } from '../../env/play/deck.ts';
import { applyChoice, refreshChance, runStep } from '../../env/play/machine.ts';
import { giveOrder } from '../../env/play/orders.ts';
import { checkVictory } from '../../env/play/victory.ts';
import { Rng } from '../../env/random.ts';
import type { Choice } from '../../env/state/actions.ts';
import { MAY_ATTACK, MAY_MOVE, OWES_ATTACK } from '../../env/state/marks.ts';
import { NO_DICE, type State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { DICE_STREAM } from '../../env/state/table-state.ts';
import type { Model } from '../../models/model.ts';
import { fieldOf } from '../../models/value/field.ts';
import { networkWith } from '../../models/value/network.ts';
import { changeBoard } from '../position/change.ts';
import type { Estimator, Weighed } from './estimate.ts';
import { isOrdering, orderOfCard } from './moment.ts';
import type { Proposal } from './proposals.ts';

/** For an option that has no one afterstate, such as a card that rolls for its orders. */
const SAMPLES = 6;

function forceMove(state: State, piece: Piece, to: Hex, isOrderedMove: boolean): void {
  const from = state.hexOf(piece);
  state.clear(piece, MAY_MOVE);
  if (to === from) return;
  if (isOrderedMove && !mayAttackAfter(state.profile(piece), state.orderOf(piece), distance(from, to)))
    state.clear(piece, MAY_ATTACK);
  routes.begin(from);
  const node = routes.extend(START, to, isWaypoint(state, piece, to), true);
  if (isOrderedMove) goForward(state, piece, node, 'advance');
  else loseBlocks(state, piece, travel(state, piece, node, 'retreat'));
}

function forceOrders(state: State, pieces: Piece[]): void {
  // Orders in place of a card are those of a card that we do not have.
  if (state.step === STEP.card) {
    state.pop();
    pushMovesAndBattles(state, PLAIN_ORDER);
  }
  for (const piece of pieces) if (!state.isOrdered(piece)) giveOrder(state, piece, orderOfCard(state));
  if (isOrdering(state)) state.count = Math.max(0, state.count - pieces.length);
}

/** Carries out what our rules do not allow. `state` is at the decision, with no options on offer. */
function force(state: State, proposal: Proposal): void {
  const { step, piece: subject } = state;
  // A decision about one piece is settled by the deed. In the steps of a turn the other pieces go on.
  if (subject >= 0 && proposal.type !== 'choice') state.pop();
  if (proposal.type === 'choice') applyChoice(state, proposal.choice);
  else if (proposal.type === 'orders') forceOrders(state, proposal.pieces);
  else if (proposal.type === 'move') forceMove(state, proposal.piece, proposal.to, subject < 0);
  else if (proposal.type === 'rally') {
    state.setBlocks(proposal.piece, state.blocks(proposal.piece) + 1);
    forceOrders(state, [proposal.piece]);
  } else if (proposal.type === 'attack') {
    const { piece, target } = proposal;
    state.clear(piece, MAY_ATTACK | OWES_ATTACK);
    declareAttack(
      state,
      piece,
      target,
      kindOfAttack(state, piece, target, step === STEP.bonusAttack ? BONUS_ATTACK : ATTACK),
    );
  } else if (proposal.type === 'board') {
    if (step === STEP.card) state.pop();
    changeBoard(state, proposal.change);
    checkVictory(state);
  }
}

function follow(state: State, choices: Choice[]): void {
  for (const choice of choices) {
    // Flags that cannot be ignored give way to the retreat.
    while (state.optionCount === 0) runStep(state);
    applyChoice(state, choice);
  }
}

export function networkEstimator(model: Model): Estimator {
  const network = networkWith(model.weights);
  return (known: State, bot: Side, options: Weighed[]) => {
    // Describing a battle plans rolls, which must not happen in the middle of one.
    fieldOf(known.battle);
    const root = known.clone();
    // The guess at the other hand only keeps the steps running: the network reads the bot's cards alone.
    guessHand(root, opponent(bot), new Rng(0));
    root.clearOptions();
    root.scriptedDice = NO_DICE;
    const after = root.clone();
    let beforeRoll: number | undefined;
    after.thrower = (state, roll) => {
      beforeRoll ??= network.value(state, bot, roll);
      return 0;
    };

    function logitOf(option: Weighed, sample: number): number {
      beforeRoll = undefined;
      refreshChance(after.copyFrom(root), new Rng(sample));
      if (option.choices) follow(after, option.choices);
      else force(after, option.proposal);
      while (beforeRoll === undefined && !isAtRest(after) && stepOn(after));
      return beforeRoll ?? network.value(after, bot);
    }

    return options.map((option) => {
      const logits = [logitOf(option, 0)];
      if (after.streamPosition(DICE_STREAM) > 0)
        while (logits.length < SAMPLES) logits.push(logitOf(option, logits.length));
      return logits.reduce((sum, logit) => sum + logit) / logits.length;
    });
  };
}
