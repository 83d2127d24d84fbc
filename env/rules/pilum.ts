import type { Order } from '../battle/order.ts';
import { cardOrGroupSchema, flag, selector, whole } from '../battle/parameters.ts';
import type { Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import { type Card, cardsNamed } from '../board/cards.ts';
import { DIRECTIONS, neighbour } from '../board/hex.ts';
import { opponent } from '../board/side.ts';
import { logAttack, openCombat } from '../combat/attacks.ts';
import { attackerHeld, defenderHeld } from '../combat/close-combat.ts';
import { diceAt } from '../combat/dice-count.ts';
import { THROW } from '../combat/kinds.ts';
import { planRoll } from '../combat/roll.ts';
import { strike } from '../combat/strike.ts';
import { findTargets } from '../combat/targets.ts';
import { touchesUnitOf } from '../motion/ground.ts';
import { COMMANDS } from '../play/commands.ts';
import { canBeOrdered, fallsBack } from '../play/eligibility.ts';
import { giveOrder } from '../play/orders.ts';
import { ELIGIBLE, LINKED, MAY_ATTACK, PILUM } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';

/** A combat of its own. */
function throwPilum(kit: RuleKit, state: State, unit: Unit, target: Unit, dice: number): void {
  state.unmark(unit, PILUM);
  kit.fired(state, 'throw', unit);
  openCombat(state, unit, target);
  const roll = planRoll(state, unit, target, THROW);
  roll.dice = diceAt(state, target, dice);
  strike(state, roll);
}

export const pilum = defineRule({
  name: 'pilum',
  summary:
    'A unit has one pilum, thrown at its opponent in its first close combat with a unit, before any response. ' +
    "The target's colour and swords hit and flags count; terrain, leaders and bonuses do not change the dice, and only " +
    'an elephant ignores the swords. If either unit is then gone from its hex, the close combat is off.',
  fires: 'A pilum is thrown.',
  parameters: {
    units: selector('Who has one.'),
    dice: whole('Dice for the throw.', 1, 6, 1),
    whenAttacking: flag('Whether it is thrown when the unit attacks.', true),
    whenAttacked: flag('Whether it is thrown when the unit is attacked.', true),
    compulsory: flag('Whether its owner has no choice.', true),
  },
  example: { units: { side: 'south', type: ['MI', 'HI'] } },
  describe({ units, dice, whenAttacking, whenAttacked, compulsory }, words) {
    const who = words.units(units);
    const when = words.any([whenAttacking && 'attacks', whenAttacked && 'is attacked'].filter(Boolean));
    if (!when) return `${who} have one pilum each, but do not throw it in close combat.`;
    return [
      `${who} have one pilum each, which a unit ${compulsory ? 'throws the first time that' : 'may throw when'} it ${when} in close combat.`,
      `The throw of ${words.count(dice, 'die')} comes first: the target's colour and swords hit, and flags count.`,
    ];
  },
  apply({ units, dice, whenAttacking, whenAttacked, compulsory }, kit) {
    const chosen = kit.units(units);
    const question = kit.question(
      'throw',
      (state) => state.sideOf(state.piece),
      (state, isYes, unit) => {
        const { target } = state;
        state.pop();
        if (isYes) throwPilum(kit, state, unit, target, dice);
      },
    );
    // The frame is like a close combat's, with the thrower as its attacker.
    const step = kit.step({
      name: 'throw',
      run(state) {
        const { piece: unit, target } = state;
        const isDue = attackerHeld(state) && defenderHeld(state) && state.isMarked(unit, PILUM);
        if (isDue && !compulsory) return state.push(question, unit, target);
        state.pop();
        if (isDue) throwPilum(kit, state, unit, target, dice);
      },
    });
    const ready = (state: State, unit: Unit, target: Unit) => {
      if (!chosen[unit] || !state.isMarked(unit, PILUM)) return false;
      state.push(step, unit, target, THROW, state.hexOf(unit), state.hexOf(target));
      return true;
    };
    kit.hooks.setUp.push((state) => {
      for (const unit of members(chosen)) state.mark(unit, PILUM);
    });
    kit
      .shared(throwers)
      .unshift({ attacking: whenAttacking ? ready : undefined, attacked: whenAttacked ? ready : undefined });
  },
});

type Ready = (state: State, unit: Unit, target: Unit) => boolean;

/** One hook for all entries, so that the attacker throws first. A unit goes by the last entry that lets it throw. */
function throwers(kit: RuleKit) {
  const entries: { attacking?: Ready; attacked?: Ready }[] = [];
  kit.hooks.closeCombatDeclared.push((state, attacker, defender) => {
    entries.some(({ attacked }) => attacked?.(state, defender, attacker));
    entries.some(({ attacking }) => attacking?.(state, attacker, defender));
  });
  return entries;
}

export const pilumVolley = defineRule({
  name: 'pilum-volley',
  summary:
    'The card, or a copy of it, also orders each unit that has its pilum and touches an enemy unit. It may throw at ' +
    'one, or else act on an order of the card itself. A side that could take the fall-back takes that or the volleys.',
  fires: 'A volley is thrown.',
  needs: 'pilum',
  parameters: {
    units: selector('Who may throw.', {}),
    card: cardOrGroupSchema.default('darken-the-sky').describe('The card, or the group of cards, that orders it.'),
    dice: whole('Dice for each volley.', 1, 6, 2),
  },
  describe: ({ units, card, dice }, words) => [
    `${words.cards(card)} also orders ${words.units(units)} that still have their pilum and touch an enemy unit.`,
    `Each may throw it with ${words.count(dice, 'die')}, and then does nothing else.`,
  ],
  apply({ units, card: name, dice }, kit) {
    const chosen = members(kit.units(units));
    const isPossible = (state: State, unit: Unit) =>
      state.isMarked(unit, PILUM) && touchesUnitOf(state, opponent(state.sideOf(unit)), state.hexOf(unit));
    const ready = (state: State) =>
      chosen.filter(
        (unit) => state.sideOf(unit) === state.active && canBeOrdered(state, unit) && isPossible(state, unit),
      );

    const step = kit.step({
      name: 'volley',
      verb: 'attack',
      run(state) {
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          const hex = neighbour(state.active, state.hexOf(state.piece), direction);
          if (state.hasUnitOf(opponent(state.active), hex)) state.offer(hex);
        }
      },
      choose(state, hex) {
        const unit = state.piece;
        state.pop();
        state.clear(unit, MAY_ATTACK);
        logAttack(state, unit, state.unitAt(hex), THROW);
        throwPilum(kit, state, unit, state.unitAt(hex), dice);
      },
    });
    const order = kit.order({ moveCap: 0, shots: 0, fights: false, specialAttack: { isPossible, step } });
    // For a unit that the card has ordered unasked, as Darken the Sky does one with missiles.
    const choice = kit.question(
      'volley',
      (state) => state.active,
      (state, isYes, unit) => state.push(isYes ? step : STEP.target, unit),
    );
    const hasTargets = (state: State, unit: Unit) => findTargets(state, unit, 1) > 0;
    const volleyOrNot = kit.step({
      name: 'volley-or-not',
      run(state) {
        if (!isPossible(state, state.piece)) state.step = STEP.target;
        else state.step = hasTargets(state, state.piece) ? choice : step;
      },
    });
    const either = {
      isPossible: (state: State, unit: Unit) => isPossible(state, unit) || hasTargets(state, unit),
      step: volleyOrNot,
    };
    /** By each card that orders a volley. */
    const eitherOrders: Order[] = [];
    for (const card of cardsNamed(name)) {
      const { id: _id, name: _name, ...cardTerms } = COMMANDS[card].order;
      eitherOrders[card] = kit.order({ ...cardTerms, specialAttack: either });
    }
    const orderVolleys = (state: State, card: Card) => {
      for (const unit of ready(state)) {
        const isEligible = state.has(unit, ELIGIBLE);
        if (!state.isOrdered(unit)) giveOrder(state, unit, order);
        else if (!state.orderOf(unit).specialAttack) state.setOrder(unit, eitherOrders[card]);
        if (isEligible) state.set(unit, ELIGIBLE);
      }
    };
    const question = kit.question(
      'volley',
      (state) => (ready(state).length > 0 ? state.active : undefined),
      (state, isYes) => {
        if (!isYes) return;
        for (let piece = 0; piece < state.battle.profiles.length; piece++) state.clear(piece, ELIGIBLE | LINKED);
        orderVolleys(state, state.actingCard);
      },
    );
    kit.hooks.ordersOpened.push((state, card) => {
      if (!eitherOrders[card]) return;
      if (fallsBack(state, COMMANDS[card], state.active)) state.push(question);
      else orderVolleys(state, card);
    });
  },
});
