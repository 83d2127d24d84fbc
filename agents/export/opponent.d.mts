import type { Advice, Message, Question, Refusal, Reply } from '../../guest/index.ts';

export type Side = 'south' | 'north';
export type Result = Side | 'draw';

/** A battle as plain data. Its other keys are those of a scenario file. */
export type Scenario = {
  id?: string;
  name: string;
  first: Side;
  south: { name: string; hand: number; banners: number };
  north: { name: string; hand: number; banners: number };
};

export interface PieceView {
  id: number;
  hex: string;
  side: Side;
  tags: string[];
  marks: string[];
  ordered: boolean;
  moved: boolean;
}

/** All that one side may know, as plain JSON. Pass it on whole: it has more keys than a front end needs. */
export interface View {
  environment: number;
  side: Side;
  turn: number;
  active: Side;
  toAct: Side | null;
  result: Result | null;
  decision: { name: string; piece: string | null; target: string | null } | null;
  legal: { action: number; text: string }[];
  banners: Record<Side, number>;
  units: (PieceView & { type: string; blocks: number; fullBlocks: number; leader: string | null })[];
  leaders: (PieceView & { name: string; attached: boolean })[];
  /** Pieces that have still to enter the board. */
  waiting: { id: number; side: Side; type: string; name: string | null; entering: boolean }[];
  /** Each side's Command now, which is its full hand size unless a rule fixes it. */
  command: Record<Side, number>;
  hand: string[];
  opponentHand: { size: number; known: string[] };
  drawPile: number;
  discards: string[];
  card: string | null;
  dice: string[];
  scenario: Scenario;
  position: number[];
}

/** What `game.look(side)` gives. */
export interface QuickView {
  toJSON(): View;
}

/** A stream made by `new Rng(seed)` of acies/env. */
export interface Rng {
  readonly seed: number;
  float(): number;
  bits(): number;
}

/** A roll that is about to be made. Pieces are given by the `id` that views show. */
export interface WantedRoll {
  purpose: string;
  count: number;
  /** Of a numbered die. */
  sides?: number;
  piece?: number;
  by?: number;
}

/** One distinct result of a roll: the chance of all the throws with its effect, and one such throw. */
export interface RollOutcome {
  readonly probability: number;
  readonly dice: readonly (string | number)[];
}

export interface Game {
  /** Undefined once the game is over, and while it is stopped before a roll. */
  readonly toAct: Side | undefined;
  readonly turn: number;
  readonly result: Result | undefined;
  legalActions(): number[];
  describe(action: number): string;
  /** Takes an action by its number or its text. An illegal one throws and changes nothing. */
  step(action: number | string): void;
  /** Like `step`, but stops before any roll that follows. Cards are drawn without a stop. */
  stepUntilRoll(action: number | string): void;
  /** The roll that the game is stopped before, if any. */
  readonly roll: Readonly<WantedRoll> | undefined;
  outcomes(): readonly RollOutcome[];
  /** Settles that roll by one of its outcomes, or by any dice that it could show, and stops before the next roll too. */
  takeOutcome(outcome: Pick<RollOutcome, 'dice'>): void;
  /** Settles that roll with the game's own dice, and stops before the next roll too. */
  rollDice(): void;
  view(side?: Side): View;
  look(side?: Side): QuickView;
  /** What the side has seen happen. */
  history(side: Side): { type: string; [key: string]: unknown }[];
  /** A copy with the same dice and draws to come, so look-ahead in it sees the future: use `fork` for that. */
  clone(): Game;
  /** The fair copy: the same position and both hands, with fresh dice and draws from a stream or a seed. */
  fork(chance: Rng | number, options?: { log?: boolean }): Game;
  /** The JSON that `acies replay` reads. */
  record(): object;
}

/** Give a level, or search, or a temperature. With none of them, an opponent plays as it was exported. */
export interface Strength {
  /** From 1 to 5, and for a value model up to 8. */
  level?: number;
  /** Implied by `simulations` or `ms`. */
  search?: boolean;
  simulations?: number;
  /** Milliseconds of search for one turn. */
  ms?: number;
  /** Divides the logits. 0 always takes the best action. */
  temperature?: number;
}

export interface OpponentOptions extends Strength {
  name?: string;
  /** A ceiling on the milliseconds of search for one turn, at any strength. */
  maxMs?: number;
  /** Of the stream that `act` uses when it is given none. 0 by default. */
  seed?: number;
}

export interface Judgement {
  /** The legal actions, and the network's logit for each. */
  actions: number[];
  logits: number[];
  /** The result that the side to act expects, from -1 to 1. */
  value: number;
}

/** What search found at one decision. */
export interface Analysis {
  /** The action that `act` gives. */
  action: number;
  /** One for each legal action. A value is from -1 to 1 for the side to act, and null if there were no playouts. */
  options: { action: number; value: number | null; playouts: number }[];
  /** From a value model: its plans for the turn up to the first die, the chosen one first. */
  plans?: { actions: number[]; value: number; playouts: number }[];
}

export interface Opponent {
  name: string;
  /** A legal action. Throws if the side has no decision to make. */
  act(view: View | QuickView, rng?: Rng): number;
  judge(view: View | QuickView): Judgement;
  /** Only an opponent that searches has it. */
  analyse?(view: View | QuickView, rng?: Rng): Analysis;
}

/** Joins one game at a time of a front end that keeps its own board, dice and deck. */
export interface Guest {
  /** A bad message gets a refusal, never an exception. */
  send(message: Message): Promise<Reply>;
  /** A question needs no game, and changes none. */
  send(question: Question): Promise<Advice | Refusal>;
}

export interface Port {
  type: 'float32' | 'int32';
  /** A word stands for a size that changes from call to call. */
  shape: (number | string)[];
  meaning: string;
}

export const info: {
  format: number;
  environment: number;
  protocol: number;
  /** Of acies. */
  version: string;
  name: string;
  temperature: number;
  strength: Strength;
  /** Set for a value model. */
  network?: 'value';
  encoding: string;
  inputs: Record<string, Port>;
  outputs: Record<string, Port>;
  columns: Record<string, (string | { forEachOf: string[]; columns: string[] })[]>;
  /** The name of each action, by its number. */
  actions: string[];
};
/** Views, each with what `judge` must say of it. */
export const testVectors: (Judgement & { view: View })[];
export const BUILT_IN_IDS: readonly string[];

export function createOpponent(options?: OpponentOptions): Opponent;
/** The seed is given when a game is opened. */
export function createGuest(options?: Omit<OpponentOptions, 'seed'>): Guest;
export function createGame(scenario: Scenario, options?: { seed?: number; askAlways?: boolean }): Game;
/** A built-in battle or `generated:N`, with rules switched on or off. */
export function loadScenario(name: string, switches?: { with?: string[]; without?: string[] }): Promise<Scenario>;
/** From the text of a scenario file, or its contents as an object. */
export function parseScenario(input: string | object): Scenario;

declare const opponent: Opponent;
export default opponent;
