// Which card or special action to play: what it would gain now, less what it is worth to keep.
import { FAR } from '../../../env/analysis/distances.ts';
import { heldFor, mayCommand, USEFUL_DICE, unitsOrdered } from '../../../env/analysis/order-count.ts';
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
import { type Assessment, assessed } from './assessment.ts';
import { harmOf } from './exchange.ts';
import { gainOf, gainOfBest, gainOfGroup, gainOfSingle, rallyWorth } from './orders.ts';
import { gainOfOrdered } from './plans.ts';
import { WEIGHTS } from './weights.ts';
import type { Prices } from './worth.ts';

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
function stepsToAssault(assessment: Assessment, { order, takers }: Command): number {
  const { state } = assessment;
  if (order.marchesThree === 0) return 0;
  let nearest = FAR;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (state.isOnBoard(unit) && state.profile(unit).is & takers)
      nearest = Math.min(nearest, assessment.walkToEnemy(state.hexOf(unit)));
  return nearest === FAR ? 0 : Math.max(0, nearest - ASSAULT_GAP);
}

export function worthKeeping(assessment: Assessment, card: Card): number {
  const { state } = assessment;
  const command = COMMANDS[card];
  if (fallsBack(state, command, state.active)) return 0;
  const premium = PREMIUMS[CARD_NAMES[card]];
  const waiting = WEIGHTS.keepForAssault * stepsToAssault(assessment, command);
  return WEIGHTS.keepPerUnit * unitsOrdered(state, card) + (premium ? WEIGHTS[premium] : 0) + waiting;
}

function gainOfLinked(assessment: Assessment, command: Command): number {
  const { state } = assessment;
  let best = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++)
    if (qualifies(state, command, unit)) best = Math.max(best, gainOfGroup(assessment, command, unit, command.limit));
  return best;
}

function gainOfLeadership(assessment: Assessment, command: Command): number {
  const { state } = assessment;
  let best = 0;
  for (let leader = state.battle.firstLeader[state.active]; leader < state.battle.endPiece[state.active]; leader++) {
    const piece = state.pieceAt(state.hexOf(leader));
    if (mayCommand(state, command, leader) && qualifies(state, command, piece))
      best = Math.max(best, gainOfGroup(assessment, command, piece, command.limit + 1));
  }
  return Math.max(best, gainOfSingle(assessment));
}

/** A unit is taken to get its share of the dice that show its colour or a helmet. */
function gainOfRally(assessment: Assessment, command: Command, dice: number): number {
  const { state } = assessment;
  let total = 0;
  let blocks = 0;
  for (let unit = state.battle.firstPiece[state.active]; unit < state.battle.firstLeader[state.active]; unit++) {
    if (!qualifies(state, command, unit)) continue;
    const share = Math.min(0.85 * (state.profile(unit).rallyLimit - state.blocks(unit)), (2 * dice) / FACES);
    total += share * rallyWorth(assessment, unit) + Math.min(0.85, share) * gainOf(assessment, unit, PLAIN_ORDER);
    blocks += share;
  }
  return blocks === 0 ? 0 : total * Math.min(1, (dice * USEFUL_DICE) / blocks);
}

function gainOfCard(assessment: Assessment, card: Card): number {
  const { state } = assessment;
  const command = COMMANDS[card];
  const limit = command.limit || state.command(state.active);
  if (fallsBack(state, command, state.active)) return gainOfSingle(assessment);
  switch (command.style) {
    case 'linked':
      return gainOfLinked(assessment, command);
    case 'leadership':
      return gainOfLeadership(assessment, command);
    case 'rally':
      return gainOfRally(assessment, command, limit);
    case 'dice':
      // The dice do not always fall to the units that could use them best.
      return 0.75 * gainOfBest(assessment, command, Math.round(limit * USEFUL_DICE));
    default:
      return gainOfBest(assessment, command, limit);
  }
}

const trialOf = perBattle((battle) => new State(battle));

function bestThrow(prices: Prices, unit: Unit): number {
  const { state } = prices;
  let best = 0;
  for (let at = findCloseTargets(state, unit, ATTACK) - 1; at >= 0; at--)
    if (!state.battle.isLeader(targets[at])) best = Math.max(best, harmOf(prices, unit, targets[at], THROW));
  return best;
}

/** From the special attacks that rules add to the card's own orders. */
function gainOfVolleys(assessment: Assessment, card: Card): number {
  const { state } = assessment;
  const { hooks, firstPiece, firstLeader } = state.battle;
  if (hooks.ordersOpened.length === 0) return 0;
  const trial = trialOf(state.battle).copyFrom(state);
  notify(hooks.ordersOpened, trial, card);
  let total = 0;
  for (let unit = firstPiece[state.active]; unit < firstLeader[state.active]; unit++)
    if (trial.orderOf(unit).specialAttack) total += WEIGHTS.volley * bestThrow(assessment, unit);
  return total;
}

function cardScore(assessment: Assessment, card: Card): number {
  const { state } = assessment;
  const acting = actsAs(state, state.active, card);
  const released = heldFor(state, card);
  const usual =
    acting === NONE || released > 0 ? 0 : gainOfCard(assessment, acting) + gainOfVolleys(assessment, acting);
  return usual + WEIGHTS.releasePerPiece * released - worthKeeping(assessment, card);
}

/** Takes the action on a copy, to see whom it orders and on what terms. */
function gainOfSpecial(assessment: Assessment, special: number): number {
  const { state } = assessment;
  const { take, pieces = [] } = state.battle.specialActions[special];
  const trial = trialOf(state.battle).copyFrom(state);
  take(trial);
  let total = 0;
  assessment.state = trial;
  for (const piece of pieces) if (trial.isOrdered(piece)) total += gainOfOrdered(assessment, piece);
  assessment.state = state;
  return total;
}

/** One that comes before the card costs no turn, so it is taken whenever it is worth using up. */
function specialScore(assessment: Assessment, special: number): number {
  const { state } = assessment;
  const { kind, replacesCard } = state.battle.specialActions[special];
  if (kind === undefined || (state.specialsTaken >> special) & 1) return -Infinity;
  if (kind === 'strike') return Infinity;
  const value = gainOfSpecial(assessment, special) - (kind === 'sweep' ? WEIGHTS.keepSweep : WEIGHTS.keepSpecial);
  return replacesCard ? value : value > 0 ? Infinity : -Infinity;
}

function playScore(assessment: Assessment, choice: Choice): number {
  return choice < SPECIAL ? cardScore(assessment, choice - PLAY_CARD) : specialScore(assessment, choice - SPECIAL);
}

export const card = assessed(playScore);
