// Fits a correction of the board into the turn.
import { hexName } from '../../env/board/hex.ts';
import { ROLL_NAMES } from '../../env/combat/kinds.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { changeTo, displacedBy } from '../position/change.ts';
import type { Board } from '../protocol/position.ts';
import type { Script } from '../turn/script.ts';
import type { Stop } from '../turn/stop.ts';

/** These steps, and those of special rules, count on the pieces staying where they were. */
const FRAGILE_STEPS: readonly number[] = [STEP.via, STEP.applyRoll, STEP.rampage, STEP.crushChecks];
/** No piece is on its way anywhere during these. */
const STILL_ROLLS: readonly string[] = [...ROLL_NAMES, 're-roll', 'casualty-check', 'orders', 'rally'];

function fragileStep(state: State): string | undefined {
  for (const stack = state.clone(); stack.step !== STEP.endTurn && stack.step !== STEP.startTurn; stack.pop())
    if (stack.step > STEP.endTurn || FRAGILE_STEPS.includes(stack.step)) return state.battle.steps[stack.step].name;
  return undefined;
}

export function takeCorrection({ state, script, need, roll }: Stop, board: Board): Script {
  if (need === 'over') throw new InputError('The game is over. Take back the last report with "undo" first.');
  if (script.journey?.isOpen && script.journey.after === script.choices.length)
    throw new InputError("The board cannot be corrected until the rest of the player's move is reported.");
  const change = changeTo(state, board);
  const displaced = displacedBy(state, change);
  const busy = roll && !STILL_ROLLS.includes(roll.purpose) ? roll.purpose : fragileStep(state);
  if (busy && displaced.length > 0)
    throw new InputError(
      `No piece can be moved or removed until the pending "${busy}" is settled. Blocks can be corrected.`,
    );
  // In mid-step the engine has its hands on these.
  const held = roll || need === 'draw' ? [roll?.piece, roll?.by, state.piece, state.target] : [];
  const stuck = displaced.find((piece) => held.includes(piece));
  if (stuck !== undefined)
    throw new InputError(
      `The piece on ${hexName(state.hexOf(stuck))} is part of the pending combat, and cannot be moved or removed. ` +
        'Report what is awaited first, or take the attack back with "veto" or "undo".',
    );
  const { choices, dice, draws, isEnded } = script;
  const correction = { change, choices: choices.length, dice: dice.length, draws: draws.length, isEnded };
  return { ...script, corrections: [...script.corrections, correction], journey: undefined };
}
