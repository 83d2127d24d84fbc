// The decisions of a real game as a front end would put them to `advise`, for the benchmark and for tests.
import type { Piece } from '../../env/battle/profile.ts';
import { hexName } from '../../env/board/hex.ts';
import { BONUS_ATTACK } from '../../env/combat/kinds.ts';
import type { Game } from '../../env/game/game.ts';
import type { GameEvent } from '../../env/state/events.ts';
import { STEP } from '../../env/state/step.ts';
import { linesAt } from '../../guest/advice/lines.ts';
import { optionOf } from '../../guest/advice/proposals.ts';
import type { Question } from '../../guest/index.ts';
import { boardOf, writePosition } from '../../guest/position/write.ts';
import { DECISIONS, type Moment } from '../../guest/protocol/advice.ts';

function thisTurn(game: Game): GameEvent[] {
  const events = game.events();
  return events.slice(events.findLastIndex(({ type }) => type === 'turn'));
}

function combatIn({ state }: Game, events: GameEvent[]): Moment['combat'] {
  const { step, piece, attacker, defender } = state;
  const where = (each: Piece) => hexName(state.hexOf(each));
  const bonus = state.kind === BONUS_ATTACK;
  if (step === STEP.advance) return { from: where(piece), to: hexName(state.detail), bonus };
  if (![attacker, defender].every((each) => each >= 0 && state.isOnBoard(each))) return undefined;
  const answered = events.findLast((event) => event.type === 'flags');
  const accepted = step === STEP.retreat && answered ? answered.rolled - answered.ignored : undefined;
  return { from: where(attacker), to: where(defender), bonus, flags: step === STEP.flags ? state.count : accepted };
}

/** The pending decision with the game's own options, and the choices of each. Undefined for one that `advise` does not take. */
export function questionOf(game: Game) {
  const { state } = game;
  const view = game.view();
  const name = view.decision?.name === 'commander' ? 'order' : view.decision?.name;
  const isSecond =
    name === 'moves' && view.actsAs === 'move-fire-move' && !view.units.some(({ mayAttack }) => mayAttack);
  const decision = DECISIONS.find((each) => each === (isSecond ? 'second-moves' : name));
  if (!decision || state.step > STEP.endTurn) return undefined;

  const events = thisTurn(game);
  const turnOf = <Entry extends { id?: number }>(entry: Entry) => {
    const id = entry.id as Piece;
    const moves = events.flatMap((event) =>
      event.type === 'travel' && event.piece === id && event.how !== 'retreat' ? event.path : [],
    );
    const hasMoved = isSecond ? !view.units.find((unit) => unit.id === id)?.mayMove : moves.length;
    const fought = events.some((event) => event.type === 'attack' && event.piece === id);
    return state.isOrdered(id) ? { ...entry, ordered: true, moved: hasMoved, ...(fought && { fought }) } : entry;
  };
  const { units, leaders } = boardOf(state);
  const { turns = { south: 0, north: 0 }, ...position } = writePosition(game.look().state, state.chooser);
  const lines = linesAt(state);
  const question: Question = {
    type: 'advise',
    scenario: { ...game.scenario },
    bot: view.side,
    decision,
    position: {
      ...position,
      turns: { ...turns, [view.active]: turns[view.active] - 1 },
      units: units.map(turnOf),
      leaders: leaders.map(turnOf),
      card: view.card ?? undefined,
      actsAs: view.actsAs ?? undefined,
      dice: view.dice,
      combat: combatIn(game, events),
    },
    options: lines.map(({ proposal }) => optionOf(state, proposal)),
  };
  return { question, choices: lines.map(({ choices }) => choices) };
}
