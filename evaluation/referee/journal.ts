import type { Action } from '../../env/state/actions.ts';

const [BEAT, PLAYER, GAME, RNG_POSITION, LENGTH, ACTIONS] = [0, 1, 2, 3, 4, 5];
const MOST_DECISIONS_A_TURN = 512;
const LOADING = -1;

/** Where a thread has got to, in memory that another can still read when that one hangs or dies. */
export class Journal {
  readonly cells: Int32Array;

  constructor(cells: Int32Array) {
    this.cells = cells;
  }

  static forTurns(maxTurns: number): Journal {
    const bytes = Int32Array.BYTES_PER_ELEMENT * (ACTIONS + MOST_DECISIONS_A_TURN * (maxTurns + 1));
    return new Journal(new Int32Array(new SharedArrayBuffer(bytes)).fill(LOADING, GAME, GAME + 1));
  }

  /** Changes whenever a player is given something to do. */
  get beat(): number {
    return Atomics.load(this.cells, BEAT);
  }

  /** 0 for A and 1 for B. */
  get player(): number {
    return this.cells[PLAYER];
  }

  get game(): number {
    return this.cells[GAME];
  }

  get isLoading(): boolean {
    return this.game === LOADING;
  }

  get rngPosition(): number {
    return this.cells[RNG_POSITION];
  }

  get actions(): Action[] {
    return Array.from(this.cells.subarray(ACTIONS, ACTIONS + this.cells[LENGTH]));
  }

  beginGame(game: number): void {
    this.cells[GAME] = game;
    this.cells[LENGTH] = 0;
  }

  waitFor(player: number, rngPosition = 0): void {
    this.cells[PLAYER] = player;
    this.cells[RNG_POSITION] = rngPosition;
    this.cells[BEAT]++;
  }

  add(action: Action): void {
    this.cells[ACTIONS + this.cells[LENGTH]++] = action;
  }
}
