// Says what the guest is waiting for.

import type { Piece } from '../env/battle/profile.ts';
import { hexName } from '../env/board/hex.ts';
import { NONE } from '../env/board/side.ts';
import { pieceName } from '../env/event-text.ts';
import { describeLegal } from '../env/game/legal.ts';
import { observe } from '../env/game/view.ts';
import { sliceOf } from '../env/observations/batch.ts';
import { type Observation, viewEncoder } from '../env/observations/observation.ts';
import type { WantedRoll } from '../env/play/dice.ts';
import type { State } from '../env/state/state.ts';
import { STEP } from '../env/state/step.ts';
import { feedsOf } from '../models/export/ports.ts';
import type { Waiting } from './protocol/answers.ts';
import type { Report } from './protocol/messages.ts';
import { nextLegs } from './reports/legs.ts';
import { offersAt } from './reports/offers.ts';
import { FREE_STEPS } from './reports/silence.ts';
import { rollName } from './reports/take.ts';
import type { Stop } from './turn/stop.ts';

const isThere = (state: State, piece = NONE) => piece !== NONE && state.isOnBoard(piece);
const nameOf = (state: State, piece: Piece) => pieceName(state.battle.scenario, piece, hexName(state.hexOf(piece)));
const hexKey = <Key extends string>(key: Key, state: State, piece: Piece = NONE) =>
  (isThere(state, piece) ? { [key]: hexName(state.hexOf(piece)) } : {}) as { [Same in Key]?: string };

function optionText(report: Report): string {
  if (report.type === 'choice') return report.choice;
  if (report.type === 'card') return `play ${report.card}`;
  if (report.type === 'enter') return `enter on ${report.hex}`;
  if (report.type === 'move') return `move to ${report.to}`;
  return report.type === 'attack' ? `attack ${report.to}` : `${report.type} ${'hex' in report ? report.hex : ''}`;
}

function forPlayer(stop: Stop): Waiting {
  const { state } = stop;
  if (FREE_STEPS.includes(state.step))
    return {
      for: 'player',
      decision: 'turn',
      text: "Waiting for the player's next move or attack, or the turn's end.",
    };
  const decision = state.battle.steps[state.step].name;
  const options = offersAt(stop).map(({ report }) => report);
  // The frame of a close combat holds the attacker first, whoever is to answer.
  const isDefender = isThere(state, state.target) && (decision === 'respond' || decision === 'battle-back');
  const piece = isDefender ? state.target : state.piece;
  const about = isThere(state, piece) ? `, ${nameOf(state, piece)}` : '';
  const text =
    state.step === STEP.card
      ? "Waiting for the player's card."
      : `Waiting for the player (${decision}${about}): ${[...new Set(options.map(optionText))].join(', ')}.`;
  return { for: 'player', decision, ...hexKey('hex', state, piece), options, text };
}

function forLeg(stop: Stop): Waiting {
  const options = nextLegs(stop);
  const [{ from: hex }] = options;
  const text = `Waiting for the rest of the player's move from ${hex}: ${options.map(optionText).join(', ')}.`;
  return { for: 'player', decision: 'move', hex, options, text };
}

function forDice(state: State, roll: WantedRoll): Waiting {
  const { purpose, count, sides, piece = NONE, by = NONE } = roll;
  const roller = isThere(state, by) ? ` by ${nameOf(state, by)}` : '';
  const target = isThere(state, piece) ? ` ${roller ? 'at' : 'for'} ${nameOf(state, piece)}` : '';
  return {
    for: 'dice',
    count,
    ...(sides && { sides }),
    purpose,
    ...hexKey('hex', state, piece),
    ...hexKey('from', state, by),
    text: `Waiting for ${rollName(roll)}: ${purpose}${roller}${target}.`,
  };
}

function forAction({ state, script }: Stop, inputs: Observation): Waiting {
  const view = observe(state, script.bot);
  const { context, rows, owners: _, ...more } = feedsOf(inputs.space, sliceOf(inputs.space, viewEncoder(inputs)(view)));
  const decision = state.battle.steps[state.step].name;
  return {
    for: 'action',
    decision,
    legal: describeLegal(view.state),
    inputs: {
      encoding: inputs.name,
      context: context.data,
      rows: rows.data,
      rowSize: rows.shape[1],
      ...(Object.keys(more).length > 0 && { more }),
    },
    text: `Waiting for the bot's action (${decision}).`,
  };
}

export function waitingAt(stop: Stop, inputs: Observation): Waiting | null {
  if (stop.roll) return forDice(stop.state, stop.roll);
  if (stop.need === 'draw') return { for: 'draw', text: 'Waiting for the card that the bot draws.' };
  if (stop.need === 'leg') return forLeg(stop);
  if (stop.need === 'bot') return forAction(stop, inputs);
  return stop.need === 'player' ? forPlayer(stop) : null;
}
