import type { Piece } from '../battle/profile.ts';
import type { Choice } from './actions.ts';
import type { State } from './state.ts';

/** One kind of pending work. The step on top of the state's stack is the one that runs. */
export interface Step {
  name: string;
  /**
   * Either does its work and changes the stack, or offers options.
   * When it offers options it must be safe to run again, because a resampled game asks afresh.
   */
  run(state: State): void;
  choose?(state: State, choice: Choice): void;
  /** The first word of a hex choice, and the whole of `ACCEPT`. */
  verb?: string;
  /** The words before the hex of a leader choice; by default the verb and "leader". */
  leaderVerb?: string;
  /** The label of the rule entry that added it. */
  rule?: string;
  /** Set for a step that chooses a path. */
  route?: RouteChoice;
}

/** The frame of such a step holds the piece, and in its count the length of the path. */
export interface RouteChoice {
  /** Leaves the legal routes in `routes`. */
  search(state: State, piece: Piece, length: number): void;
  /** Pops the frame and takes the piece along the route that ends at `node`. */
  follow(state: State, piece: Piece, node: number): void;
  /** Called in place of a decision when there is no route. By default the frame is dropped. */
  stuck?(state: State, piece: Piece): void;
}

/** The steps of the base game. Those of special rules are numbered after them. */
export const STEP = {
  startTurn: 0,
  card: 1,
  carryOut: 2,
  sectionOrders: 3,
  troopOrders: 4,
  linkedOrders: 5,
  diceOrders: 6,
  commander: 7,
  rally: 8,
  moves: 9,
  move: 10,
  via: 11,
  secondMoves: 12,
  battles: 13,
  target: 14,
  secondShot: 15,
  respond: 16,
  attackRoll: 17,
  afterAttack: 18,
  battleBack: 19,
  endCombat: 20,
  applyRoll: 21,
  evade: 22,
  flags: 23,
  retreat: 24,
  rampage: 25,
  crushChecks: 26,
  leaderEvade: 27,
  advance: 28,
  extraHex: 29,
  bonusAttack: 30,
  endTurn: 31,
} as const;
