import { InputError, messageOf } from '../env/errors.ts';
import type { GameRecord } from '../env/game/record-format.ts';
import { replay } from '../env/game/replay.ts';
import { observe, type View } from '../env/game/view.ts';
import type { Encoder } from '../env/observations/observation.ts';
import type { PlanesBatch } from '../env/observations/planes.ts';
import { encoderOf } from '../env/observations/registry.ts';
import { rewardOf } from '../env/play/victory.ts';
import { ACTION_COUNT } from '../env/state/actions.ts';

/** One entry for each decision, as the side that made it saw things. */
export interface DecisionArrays<Batch> {
  count: number;
  observations: Batch;
  /** `ACTION_COUNT` for each decision: 1 for a legal action. */
  masks: Uint8Array;
  actions: Int16Array;
  /** How the game ended for the side that decided: 1 won, -1 lost, 0 drawn or unfinished. */
  outcomes: Int8Array;
  /** 1 where the game was cut off, so that its 0 is no result. */
  truncated: Uint8Array;
  /** 0 for south and 1 for north. */
  sides: Uint8Array;
  /** The record's place in the list. */
  games: Int32Array;
}

function playedOut(record: GameRecord, place: number) {
  try {
    return replay(record).state;
  } catch (error) {
    throw new InputError(`Record ${place + 1}: ${messageOf(error)}`);
  }
}

/** Plays records again and encodes every decision, for learning offline. */
export function recordsToArrays<Batch = PlanesBatch>(
  records: readonly GameRecord[],
  options: { encoding?: Encoder<Batch> | string } = {},
): DecisionArrays<Batch> {
  const encoding = encoderOf(options.encoding ?? 'planes');
  const endings = records.map(playedOut);
  const count = records.reduce((sum, { actions }) => sum + actions.length, 0);
  const arrays = {
    count,
    observations: encoding.allocate(count),
    masks: new Uint8Array(count * ACTION_COUNT),
    actions: new Int16Array(count),
    outcomes: new Int8Array(count),
    truncated: new Uint8Array(count),
    sides: new Uint8Array(count),
    games: new Int32Array(count),
  };
  encoding.begin(arrays.observations);
  let slot = 0;
  let view: View | undefined;
  for (const [place, record] of records.entries()) {
    const game = replay(record, { steps: 0 });
    for (const action of record.actions) {
      view = observe(game.state, game.state.chooser, view);
      encoding.encode(view, arrays.observations, slot);
      for (const legal of view.legalActions()) arrays.masks[slot * ACTION_COUNT + legal] = 1;
      arrays.actions[slot] = action;
      arrays.outcomes[slot] = rewardOf(endings[place], view.seat);
      arrays.truncated[slot] = Number(!endings[place].isOver);
      arrays.sides[slot] = view.seat;
      arrays.games[slot++] = place;
      game.step(action);
    }
  }
  return arrays;
}
