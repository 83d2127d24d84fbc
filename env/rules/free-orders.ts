// Orders that cost no card, carried out before it is played.
import { anyOf } from '../battle/hooks.ts';
import { moveAllowance } from '../battle/order.ts';
import { selector } from '../battle/parameters.ts';
import type { Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import { distance, type Hex } from '../board/hex.ts';
import { opponent } from '../board/side.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { canAttack, declareAttack } from '../combat/attacks.ts';
import { ATTACK } from '../combat/kinds.ts';
import { findCloseTargets, offerTargets, targets } from '../combat/targets.ts';
import { touchesUnitOf } from '../motion/ground.ts';
import { makeMove, searchMoves } from '../motion/moves.ts';
import { routeStep } from '../motion/route-step.ts';
import { routes } from '../motion/routes.ts';
import { canBeOrdered } from '../play/eligibility.ts';
import { giveOrder } from '../play/orders.ts';
import { LIMITS } from '../scenario.ts';
import { DONE } from '../state/actions.ts';
import { HELD, MAY_ATTACK, MAY_MOVE, RESTING } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { addUnitByUnitPhase, CHARGE_PHASE, FREE_ATTACK_PHASE } from './phases.ts';

/** A step that takes back the order of the frame's unit. */
function endOrderStep(kit: RuleKit): number {
  return kit.step({
    name: 'end-order',
    run(state) {
      state.cancelOrder(state.piece);
      state.pop();
    },
  });
}

/** The hexes of the enemy units that the last `findEnemies` kept. */
const enemies = new Int8Array(LIMITS.unitsPerSide);

/** Keeps the enemy units within `reach` of the unit, and returns how many. */
function findEnemies(state: State, unit: Unit, reach: number): number {
  const enemy = opponent(state.sideOf(unit));
  let count = 0;
  for (let other = state.battle.firstPiece[enemy]; other < state.battle.firstLeader[enemy]; other++)
    if (distance(state.hexOf(unit), state.hexOf(other)) <= reach) enemies[count++] = state.hexOf(other);
  return count;
}

function gapTo(count: number, hex: Hex): number {
  let nearest = UNLIMITED;
  for (let at = 0; at < count; at++) nearest = Math.min(nearest, distance(hex, enemies[at]));
  return nearest;
}

/** Keeps the moves that end as near to an enemy unit as any can, if that is nearer than now. */
function searchCharges(state: State, unit: Unit): void {
  const order = state.orderOf(unit);
  let nearest = gapTo(findEnemies(state, unit, UNLIMITED), state.hexOf(unit)) - 1;
  // No move brings the others nearer than the nearest is now.
  const count = findEnemies(state, unit, nearest + moveAllowance(state.profile(unit), order));
  searchMoves(state, unit, order);
  for (let end = 0; end < routes.endCount; end++)
    nearest = Math.min(nearest, gapTo(count, routes.hex[routes.ends[end]]));
  routes.keepEnds((hex) => gapTo(count, hex) === nearest);
}

export const compulsoryCharge = defineRule({
  name: 'compulsory-charge',
  summary:
    "At the start of each of its owner's turns every such unit, front rank first, must move as near to an enemy unit " +
    'as it can and then attack in close combat if it can. Its owner breaks ties. Cards never order or count these units.',
  fires: 'A unit is ordered to charge.',
  parameters: { units: selector('Who charges.', { type: 'EL' }) },
  describe: ({ units }, words) => [
    `${words.units(units)} charge by themselves, and cards never order them.`,
    "Before their side's card, each that is fit to take orders must move as near to an enemy unit as it can, and attack if it can.",
  ],
  apply({ units }, kit) {
    const chosen = kit.units(units);
    const order = kit.order({ shots: 0 });
    const endOrder = kit.shared(endOrderStep);
    const move = kit.step(
      routeStep('move', 'move', {
        search: searchCharges,
        follow(state, unit, node) {
          state.pop();
          makeMove(state, unit, node);
        },
      }),
    );
    const attack = kit.step({
      name: 'charge-attack',
      run(state) {
        if (state.has(state.piece, MAY_ATTACK) && canAttack(state, state.piece)) state.step = STEP.target;
        else state.pop();
      },
    });
    kit.hooks.hidesFromCards.push((_state, piece) => chosen[piece]);
    // All are ordered before any moves, so that one driven back by another's collision loses its order.
    const enlist = (state: State, unit: Unit) => {
      if (state.isMarked(unit, HELD) || state.has(unit, RESTING) || anyOf(state.battle.hooks.barsOrder, state, unit))
        return;
      state.set(unit, RESTING);
      giveOrder(state, unit, order);
    };
    const charge = (state: State, unit: Unit) => {
      if (!state.isOrdered(unit)) return;
      state.push(endOrder, unit);
      state.push(attack, unit);
      if (state.has(unit, MAY_MOVE) && !touchesUnitOf(state, opponent(state.active), state.hexOf(unit)))
        state.push(move, unit);
    };
    addUnitByUnitPhase(kit, CHARGE_PHASE, chosen, charge, enlist);
    kit.firesOn('order', (event) => event.order === order.name);
  },
});

export const freeAttacks = defineRule({
  name: 'free-attacks',
  summary:
    'Before the card is played, each such unit that touches one of these enemies may attack it in close combat, with ' +
    "no move and no advance. That turn's card cannot then order it.",
  fires: 'A free attack is made.',
  parameters: { units: selector('Who may attack.'), against: selector('Whom.', { type: 'EL' }) },
  example: { units: { side: 'south' } },
  describe: ({ units, against }, words) => [
    `Before their side's card, ${words.units(units)} may attack ${words.foes(against, units)} next to them, with no move or advance.`,
    'That card cannot then order them.',
  ],
  apply({ units, against }, kit) {
    const chosen = members(kit.units(units));
    const isFairGame = kit.units(against);
    const order = kit.order({ moveCap: 0, shots: 0, momentum: false });
    const endOrder = kit.shared(endOrderStep);
    const fairTargets = (state: State, unit: Unit) => {
      const count = findCloseTargets(state, unit, ATTACK);
      let fair = 0;
      for (let at = 0; at < count; at++) if (isFairGame[targets[at]]) targets[fair++] = targets[at];
      return fair;
    };
    const attack = kit.step({
      name: 'target',
      verb: 'attack',
      run: (state) => offerTargets(state, fairTargets(state, state.piece)),
      choose(state, hex) {
        const unit = state.piece;
        state.step = endOrder;
        state.clear(unit, MAY_ATTACK);
        kit.fired(state, 'attack', unit);
        declareAttack(state, unit, state.unitAt(hex), ATTACK);
      },
    });
    const select = kit.step({
      name: 'free-attacks',
      verb: 'select',
      run(state) {
        for (const unit of chosen)
          if (state.sideOf(unit) === state.active && canBeOrdered(state, unit) && fairTargets(state, unit) > 0)
            state.offer(state.hexOf(unit));
        if (state.optionCount > 0) state.offer(DONE);
        else state.pop();
      },
      choose(state, choice) {
        if (choice === DONE) return state.pop();
        const unit = state.unitAt(choice);
        state.set(unit, RESTING);
        giveOrder(state, unit, order);
        state.push(attack, unit);
      },
    });
    kit.phase(FREE_ATTACK_PHASE, select);
  },
});
