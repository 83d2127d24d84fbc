// Which card or special action to play: what it would gain now, less what it is worth to keep.

import { notify } from '../../../env/battle/hooks.ts';
import { PLAIN_ORDER } from '../../../env/battle/order.ts';
import { perBattle } from '../../../env/battle/per-battle.ts';
import type { Unit } from '../../../env/battle/profile.ts';
import { CARD_NAMES, type Card, type CardName } from '../../../env/board/cards.ts';
import { FACES } from '../../../env/board/faces.ts';
import { NONE } from '../../../env/board/side.ts';
import { ATTACK, THROW } from '../../../env/combat/kinds.ts';
import { findCloseTargets, targets } from '../../../env/combat/targets.ts';
import { COMMANDS, type Command } from '../../../env/play/commands.ts';
import { fallsBack, qualifies } from '../../../env/play/eligibility.ts';
import { actsAs } from '../../../env/play/turn.ts';
import { type Choice, PLAY_CARD, SPECIAL } from '../../../env/state/actions.ts';
import { State } from '../../../env/state/state.ts';
import { FAR } from '../ground.ts';
import { heldFor, mayCommand, USEFUL_DICE, unitsOrdered } from '../order-count.ts';
import { bestOption, type Decider } from '../player.ts';
import { harmOf } from './exchange.ts';
import { walkToEnemy } from './gaps.ts';
import { gainOf, gainOfBest, gainOfGroup, gainOfSingle, rallyWorth, surveyOrders } from './orders.ts';
import { gainOfOrdered } from './plans.ts';
import { WEIGHTS } from './weights.ts';

const PREMIUMS: Partial<Record<CardName, keyof typeof WEIGHTS>> = {
  'leadership-any-section': 'keepLeadership',
  'clash-of-shields': 'keepClash',
  'counter-attack': 'keepCounter',
  'double-time': 'keepDoubleTime',
  'first-strike': 'keepFirstStrike',
  'line-command': 'keepLine',
  'mounted-charge': 'keepCharge',
  rally: 'keepRally',
};

/** The distance from which a forced march ends in an attack. */
const ASSAULT_GAP = 3;

/** For a card that makes an assault: how much further its nearest unit has to go before one is possible. */
function stepsToAssault(state: State, { order, takers }: Command): number {
  if (order.marchesThree === 0) return 0;
  let nearest = FAR;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (state.isOnBoard(unit) && state.profile(unit).is & takers)
      nearest = Math.min(nearest, walkToEnemy(state, state.hexOf(unit)));
  return nearest === FAR ? 0 : Math.max(0, nearest - ASSAULT_GAP);
}

export function worthKeeping(state: State, card: Card): number {
  const command = COMMANDS[card];
  if (fallsBack(state, command, state.active)) return 0;
  const premium = PREMIUMS[CARD_NAMES[card]];
  const waiting = WEIGHTS.keepForAssault * stepsToAssault(state, command);
  return WEIGHTS.keepPerUnit * unitsOrdered(state, card) + (premium ? WEIGHTS[premium] : 0) + waiting;
}

function gainOfLinked(state: State, command: Command): number {
  let best = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (qualifies(state, command, unit)) best = Math.max(best, gainOfGroup(state, command, unit, command.limit));
  return best;
}

function gainOfLeadership(state: State, command: Command): number {
  let best = 0;
  for (let leader = state.battle.firstLeader[state.active]; leader < state.battle.endPiece[state.active]; leader++) {
    const piece = state.pieceAt(state.hexOf(leader));
    if (mayCommand(state, command, leader) && qualifies(state, command, piece))
      best = Math.max(best, gainOfGroup(state, command, piece, command.limit + 1));
  }
  return Math.max(best, gainOfSingle(state));
}

/** A unit is taken to get its share of the dice that show its colour or a helmet. */
function gainOfRally(state: State, command: Command, dice: number): number {
  let total = 0;
  let blocks = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++) {
    if (!qualifies(state, command, unit)) continue;
    const share = Math.min(0.85 * (state.profile(unit).rallyLimit - state.blocks(unit)), (2 * dice) / FACES);
    total += share * rallyWorth(state, unit) + Math.min(0.85, share) * gainOf(state, unit, PLAIN_ORDER);
    blocks += share;
  }
  return blocks === 0 ? 0 : total * Math.min(1, (dice * USEFUL_DICE) / blocks);
}

function gainOfCard(state: State, card: Card): number {
  const command = COMMANDS[card];
  const limit = command.limit || state.command(state.active);
  if (fallsBack(state, command, state.active)) return gainOfSingle(state);
  switch (command.style) {
    case 'linked':
      return gainOfLinked(state, command);
    case 'leadership':
      return gainOfLeadership(state, command);
    case 'rally':
      return gainOfRally(state, command, limit);
    case 'dice':
      // The dice do not always fall to the units that could use them best.
      return 0.75 * gainOfBest(state, command, Math.round(limit * USEFUL_DICE));
    default:
      return gainOfBest(state, command, limit);
  }
}

const trialOf = perBattle((battle) => new State(battle));

function bestThrow(state: State, unit: Unit): number {
  let best = 0;
  for (let at = findCloseTargets(state, unit, ATTACK) - 1; at >= 0; at--)
    if (!state.battle.isLeader(targets[at])) best = Math.max(best, harmOf(state, unit, targets[at], THROW));
  return best;
}

/** From the special attacks that rules add to the card's own orders. */
function gainOfVolleys(state: State, card: Card): number {
  const { hooks, firstPiece, firstLeader } = state.battle;
  if (hooks.ordersOpened.length === 0) return 0;
  const trial = trialOf(state.battle).copyFrom(state);
  notify(hooks.ordersOpened, trial, card);
  let total = 0;
  for (let unit = firstPiece[state.active]; unit < firstLeader[state.active]; unit++)
    if (trial.orderOf(unit).specialAttack) total += WEIGHTS.volley * bestThrow(state, unit);
  return total;
}

function cardScore(state: State, card: Card): number {
  const acting = actsAs(state, state.active, card);
  const released = heldFor(state, card);
  const usual = acting === NONE || released > 0 ? 0 : gainOfCard(state, acting) + gainOfVolleys(state, acting);
  return usual + WEIGHTS.releasePerPiece * released - worthKeeping(state, card);
}

/** Takes the action on a copy, to see whom it orders and on what terms. */
function gainOfSpecial(state: State, special: number): number {
  const { take, pieces = [] } = state.battle.specialActions[special];
  const trial = trialOf(state.battle).copyFrom(state);
  take(trial);
  let total = 0;
  for (const piece of pieces) if (trial.isOrdered(piece)) total += gainOfOrdered(trial, piece);
  return total;
}

/** One that comes before the card costs no turn, so it is taken whenever it is worth using up. */
function specialScore(state: State, special: number): number {
  const { kind, replacesCard } = state.battle.specialActions[special];
  if (kind === undefined || (state.specialsTaken >> special) & 1) return -Infinity;
  if (kind === 'strike') return Infinity;
  const value = gainOfSpecial(state, special) - (kind === 'sweep' ? WEIGHTS.keepSweep : WEIGHTS.keepSpecial);
  return replacesCard ? value : value > 0 ? Infinity : -Infinity;
}

function playScore(state: State, choice: Choice): number {
  return choice < SPECIAL ? cardScore(state, choice - PLAY_CARD) : specialScore(state, choice - SPECIAL);
}

export const card: Decider = (state) => {
  surveyOrders(state);
  return bestOption(state, playScore);
};
