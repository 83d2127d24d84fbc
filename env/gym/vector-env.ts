import { NONE, NORTH, parseSide, type SideName, SOUTH } from '../board/side.ts';
import { InputError, messageOf } from '../errors.ts';
import { Game } from '../game/game.ts';
import { legalActionsOf, legalChoice } from '../game/legal.ts';
import { type Agent, observe, type View } from '../game/view.ts';
import type { Encoder } from '../observations/observation.ts';
import type { PlanesBatch } from '../observations/planes.ts';
import { encoderOf } from '../observations/registry.ts';
import type { ArraySpace } from '../observations/space.ts';
import { rewardOf } from '../play/victory.ts';
import { ACTION_COUNT, type Action, turnedFor } from '../state/actions.ts';
import { type AutoresetMode, type Battles, checkOptions, type VectorEnvOptions } from './options.ts';
import { type SlotSnapshot, Table } from './table.ts';

export function checkLength(name: string, { length }: ArrayLike<unknown>, count: number): void {
  if (length !== count) throw new InputError(`${name} has ${length} entries, and there are ${count} games.`);
}

/** Many games stepped together. Every buffer is allocated once, and is overwritten by each `reset` and `step`. */
export class VectorEnv<Batch = PlanesBatch> {
  readonly count: number;
  readonly autoreset: AutoresetMode;
  readonly actionSpace = { n: ACTION_COUNT };
  readonly observationSpace: Record<string, ArraySpace>;

  readonly observations: Batch;
  /** Whose view each observation is: 0 for South, 1 for North. Unless the game has ended, that side is to act. */
  readonly seats: Int8Array;
  /** The place in the list of each game's opponent, or -1 in self-play. */
  readonly opponents: Int16Array;
  /** `ACTION_COUNT` for each slot, 1 where legal. All 0 for a game that has ended. */
  readonly masks: Uint8Array;
  /** Two for each slot, South's then North's: 1 and -1 on the step that wins, otherwise 0. */
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** Under `same-step`, the last observation of each game that this step ended, and whose it is (otherwise -1). */
  readonly finalObservations: Batch;
  readonly finalSeats: Int8Array;

  private readonly encoder: Encoder<Batch>;
  private readonly tables: Table[];
  private readonly choices: Int16Array;
  private readonly firstSlot: number;
  private readonly isAlone: boolean;

  constructor(battles: Battles, options: VectorEnvOptions<Batch>) {
    checkOptions(battles, options);
    const { count, autoreset = 'same-step', firstSlot = 0 } = options;
    const encoding = encoderOf(options.encoding ?? 'planes');
    this.count = count;
    this.autoreset = autoreset;
    this.firstSlot = firstSlot;
    this.isAlone = count === 1 && options.firstSlot === undefined;
    this.encoder = encoding;
    this.observationSpace = encoding.space;
    this.tables = Array.from({ length: count }, (_, slot) => new Table(firstSlot + slot, battles, options));
    this.observations = encoding.allocate(count);
    this.finalObservations = encoding.allocate(autoreset === 'same-step' ? count : 0);
    this.seats = new Int8Array(count);
    this.opponents = new Int16Array(count);
    this.finalSeats = new Int8Array(count);
    this.masks = new Uint8Array(count * ACTION_COUNT);
    this.rewards = new Float32Array(2 * count);
    this.terminated = new Uint8Array(count);
    this.truncated = new Uint8Array(count);
    this.choices = new Int16Array(count);
  }

  /**
   * Begins a new game in every slot, or in those that `only` marks. A seed starts their series of games afresh; a list
   * has one for each slot, or null to go on with its series.
   */
  reset({ seed, only }: { seed?: number | (number | null)[] | null; only?: ArrayLike<number | boolean> } = {}): this {
    if (Array.isArray(seed)) checkLength('seed', seed, this.count);
    if (only) checkLength('The reset mask', only, this.count);
    this.tables.forEach((table, slot) => {
      if (only && !only[slot]) return;
      const own = Array.isArray(seed) ? seed[slot] : seed;
      if (own !== undefined && own !== null) table.reseed(own);
      table.begin();
    });
    return this.refresh();
  }

  /** Takes one action in each game. If any is illegal it throws, and no game changes. */
  step(actions: ArrayLike<Action | string>): this {
    this.check(actions);
    this.clearResults();
    for (let slot = 0; slot < this.count; slot++) {
      const table = this.tables[slot];
      if (this.choices[slot] === NONE) table.begin();
      else {
        table.take(this.choices[slot]);
        if (table.hasEnded) this.finish(slot);
      }
      this.publish(slot);
    }
    return this;
  }

  /** Throws unless `step` would take these actions. */
  check(actions: ArrayLike<Action | string>): void {
    if (actions?.length !== this.count)
      throw new InputError(`A step takes ${this.count} actions, one for each game, not ${actions?.length}.`);
    let slot = 0;
    try {
      for (; slot < this.count; slot++) {
        const table = this.tables[slot];
        if (!table.hasEnded) this.choices[slot] = legalChoice(table.game, actions[slot]);
        else if (this.autoreset === 'next-step') this.choices[slot] = NONE;
        else throw new InputError('The game has ended. Call reset() first.');
      }
    } catch (error) {
      throw this.inSlot(slot, error);
    }
  }

  /** Writes every observation and mask again, with no reward and no flag. */
  refresh(): this {
    this.clearResults();
    for (let slot = 0; slot < this.count; slot++) this.publish(slot);
    return this;
  }

  /** The view that a slot's observation was made from, or else that of the side named. */
  view(slot: number, side?: SideName): View {
    const table = this.table(slot);
    return observe(table.game, side ? parseSide(side) : table.seat);
  }

  legalActions(slot: number): Action[] {
    const table = this.table(slot);
    return table.hasEnded ? [] : legalActionsOf(table.game);
  }

  /** The seed with which `createGame` deals and rolls as the slot's present game does. */
  gameSeed(slot: number): number {
    return this.table(slot).gameSeed;
  }

  /** A copy of a slot's game, with the same dice and draws to come and no log. */
  game(slot: number): Game {
    return new Game(this.table(slot).game.clone());
  }

  /** What an agent would play in each game, or 0 where it has ended. No game changes. */
  ask(agent: Agent, { seed }: { seed?: number } = {}): Action[] {
    return this.tables.map((table) => table.ask(agent, seed));
  }

  /** Gives every game a guess at the hand that its seat cannot see, and new dice and draws. */
  resample(seed: number): this {
    for (const table of this.tables) table.resample(seed);
    return this.refresh();
  }

  /** Each slot as it stands, or as it would with the game given for it. */
  snapshot(games: readonly (Game | undefined)[] = []): SlotSnapshot[] {
    return this.tables.map((table, slot) => {
      try {
        return games[slot] ? table.snapshotWith(games[slot].state) : table.snapshot();
      } catch (error) {
        throw this.inSlot(slot, error);
      }
    });
  }

  /** Carries on from a snapshot of an environment with the same options. */
  restore(snapshot: readonly SlotSnapshot[]): this {
    checkLength('The snapshot', snapshot, this.count);
    for (const [slot, table] of this.tables.entries()) table.restore(snapshot[slot]);
    return snapshot.every(({ state }) => state) ? this.refresh() : this;
  }

  private inSlot(slot: number, error: unknown): unknown {
    return this.isAlone ? error : new InputError(`Game ${this.firstSlot + slot}: ${messageOf(error)}`);
  }

  private table(slot: number): Table {
    if (!this.tables[slot]) throw new InputError(`There is no slot ${slot}; they go from 0 to ${this.count - 1}.`);
    return this.tables[slot];
  }

  private clearResults(): void {
    this.encoder.begin(this.observations);
    this.encoder.begin(this.finalObservations);
    this.masks.fill(0);
    // A loop, because `fill` costs more than it saves on a few cells.
    for (let slot = 0; slot < this.count; slot++) {
      this.rewards[2 * slot + SOUTH] = this.rewards[2 * slot + NORTH] = 0;
      this.terminated[slot] = this.truncated[slot] = 0;
      this.finalSeats[slot] = NONE;
    }
  }

  private finish(slot: number): void {
    const table = this.tables[slot];
    this.rewards[2 * slot + SOUTH] = rewardOf(table.game, SOUTH);
    this.rewards[2 * slot + NORTH] = rewardOf(table.game, NORTH);
    (table.isTruncated ? this.truncated : this.terminated)[slot] = 1;
    if (this.autoreset !== 'same-step') return;
    this.finalSeats[slot] = table.seat;
    this.encoder.encode(table.look(), this.finalObservations, slot);
    table.begin();
  }

  private publish(slot: number): void {
    const table = this.tables[slot];
    const view = table.look();
    this.seats[slot] = table.seat;
    this.opponents[slot] = table.opponent;
    this.encoder.encode(view, this.observations, slot);
    if (table.hasEnded) return;
    const { state } = view;
    const { chooser, optionCount } = state;
    for (let index = 0; index < optionCount; index++)
      this.masks[slot * ACTION_COUNT + turnedFor(chooser, state.option(index))] = 1;
  }
}
