// One close combat. Its frame holds the attacker, the defender, the kind of attack and the hexes where the two began.

import { withRules } from '../battle/citations.ts';
import { anyOf, notify } from '../battle/hooks.ts';
import type { Unit } from '../battle/profile.ts';
import { FIRST_STRIKE_CARD } from '../board/cards.ts';
import { hexName } from '../board/hex.ts';
import { searchEvasions } from '../motion/escape-routes.ts';
import { routes } from '../motion/routes.ts';
import { reveal } from '../play/deck.ts';
import { DECLINE, EVADE, PLAY_CARD, STAND, STRIKE_BACK } from '../state/actions.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { diceCount } from './dice-count.ts';
import { BATTLE_BACK, EVADED, FIRST_STRIKE } from './kinds.ts';
import { planRoll } from './roll.ts';
import { strike } from './strike.ts';

export const attackerHeld = (state: State) => state.hexOf(state.piece) === state.count;
export const defenderHeld = (state: State) => state.hexOf(state.target) === state.detail;

export function canEvade(state: State, defender: Unit, attacker: Unit): boolean {
  if (!state.profile(defender).evadesFrom[attacker]) return false;
  if (anyOf(state.battle.hooks.barsEvasion, state, defender)) return false;
  searchEvasions(state, defender);
  return routes.endCount > 0;
}

/** A defender on a wall needs no card to strike first. */
function holdsWall(state: State, defender: Unit, attacker: Unit): boolean {
  return state.terrainAt(state.hexOf(defender)).isWall && !state.terrainAt(state.hexOf(attacker)).isWall;
}

export const respond: Step = {
  name: 'respond',
  run(state) {
    const { piece: attacker, target: defender } = state;
    if (!attackerHeld(state) || !defenderHeld(state)) {
      state.pop();
      return notify(state.battle.hooks.engaged, state, attacker, defender);
    }
    // Afresh, since a special rule may have fought a combat of its own since the attack was declared.
    state.beginCombat(attacker, defender);
    state.chooser = state.sideOf(defender);
    state.offer(STAND);
    if (canEvade(state, defender, attacker)) state.offer(EVADE);
    if (state.inHand(state.chooser, FIRST_STRIKE_CARD) > 0) state.offer(PLAY_CARD + FIRST_STRIKE_CARD);
  },
  choose(state, choice) {
    const { piece: attacker, target: defender, kind } = state;
    const response = choice === STAND ? 'stand' : choice === EVADE ? 'evade' : 'first-strike';
    state.log?.add(
      withRules(state, { type: 'response', piece: defender, response, hex: hexName(state.hexOf(defender)) }),
    );
    if (choice === EVADE) {
      state.pop();
      state.push(STEP.evade, defender, attacker);
      return strike(state, planRoll(state, attacker, defender, kind, EVADED));
    }
    state.step = STEP.attackRoll;
    notify(state.battle.hooks.engaged, state, attacker, defender);
    if (choice !== STAND) {
      reveal(state, state.sideOf(defender), FIRST_STRIKE_CARD);
      state.addToDiscards(FIRST_STRIKE_CARD, 1);
    }
    if (choice !== STAND || holdsWall(state, defender, attacker)) {
      state.noteFirstStrike();
      strike(state, planRoll(state, defender, attacker, FIRST_STRIKE));
    }
  },
};

export const attackRoll: Step = {
  name: 'attack-roll',
  run(state) {
    if (!attackerHeld(state) || !defenderHeld(state)) return state.pop();
    state.step = STEP.afterAttack;
    strike(state, planRoll(state, state.piece, state.target, state.kind));
  },
};

export const afterAttack: Step = {
  name: 'after-attack',
  run(state) {
    if (!attackerHeld(state)) state.pop();
    else if (!defenderHeld(state)) state.step = STEP.advance;
    else if (state.struckFirst) state.pop();
    else state.step = STEP.battleBack;
  },
};

/** The defender's reply, rolled in the given circumstances. */
export function replyStep(circumstances: number): Step {
  return {
    name: 'battle-back',
    run(state) {
      if (diceCount(state, state.target, state.piece, BATTLE_BACK) === 0) return state.pop();
      state.chooser = state.sideOf(state.target);
      state.offer(STRIKE_BACK);
      state.offer(DECLINE);
    },
    choose(state, choice) {
      const { piece: attacker, target: defender } = state;
      state.pop();
      if (choice === STRIKE_BACK) strike(state, planRoll(state, defender, attacker, BATTLE_BACK, circumstances));
    },
  };
}

export const battleBack = replyStep(0);

export const endCombat: Step = {
  name: 'end-combat',
  run(state) {
    state.endCombat();
    state.pop();
  },
};
