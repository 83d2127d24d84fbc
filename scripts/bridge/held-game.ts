import * as z from 'zod';
import type { SideName } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { createGame, Game } from '../../env/game/game.ts';
import { choiceOf, describeLegal, refuseAtRoll } from '../../env/game/legal.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { replay } from '../../env/game/replay.ts';
import { resample } from '../../env/game/resample.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { DieResult } from '../../env/play/dice.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import { type Action, turnedFor } from '../../env/state/actions.ts';
import { type Chain, chainToArray, Log } from '../../env/state/events.ts';
import { type Move, moveSchema } from './requests.ts';
import { headingShape, parseSave, SAVE_HEADING, scenarioIn, stateFromText, stateToText } from './saves.ts';

const originSchema = z.union([
  z.object({ seed: z.int(), dice: z.array(z.custom<DieResult>()), askAlways: z.boolean() }),
  z.object({ position: z.string() }),
  z.object({ record: z.custom<GameRecord>((record) => record !== undefined), steps: z.int().optional() }),
]);
type Origin = z.output<typeof originSchema>;
const saveSchema = z.object({
  ...headingShape,
  scenario: z.object({ name: z.string() }).loose(),
  origin: originSchema,
  moves: z.array(moveSchema),
  stream: z.tuple([z.int(), z.int()]),
});

function gameAt(origin: Origin, scenario: Scenario): Game {
  if ('record' in origin) return replay(origin.record, origin);
  if ('seed' in origin) return createGame(scenario, origin);
  const state = stateFromText(scenario, origin.position);
  state.log = new Log();
  return new Game(state);
}

/** A Python `Game`. It remembers how it began and every move since, so that it can be saved even before a roll. */
export class HeldGame {
  game: Game;
  private readonly origin: Origin;
  private moves: Chain<Move> | undefined = undefined;
  /** For the agents that are asked. */
  private rng: Rng;

  private constructor(game: Game, origin: Origin, rng: Rng) {
    this.game = game;
    this.origin = origin;
    this.rng = rng;
  }

  static begin(scenario: Scenario, origin: Origin, seed: number): HeldGame {
    return new HeldGame(gameAt(origin, scenario), origin, new Rng(deriveSeed(seed, 'asked')));
  }

  /** The game's position, with nothing of its past. */
  static at({ scenario, state }: Game, seed: number): HeldGame {
    return HeldGame.begin(scenario, { position: stateToText(state) }, seed);
  }

  static replay(record: GameRecord, steps?: number): HeldGame {
    const game = replay(record, { steps });
    return new HeldGame(game, { record, steps }, new Rng(deriveSeed(record.seed, 'asked')));
  }

  static restore(text: string): HeldGame {
    const { scenario, environment, origin, moves, stream } = parseSave(saveSchema, text, 'Game.save()');
    const held = new HeldGame(gameAt(origin, scenarioIn(scenario, environment)), origin, new Rng(0));
    for (const move of moves) held.make(move);
    held.rng = new Rng(...stream);
    return held;
  }

  /** What the client keeps at hand between calls. */
  get summary() {
    const { toAct = null, turn, result = null, roll = null } = this.game;
    return { to_act: toAct, turn, result, roll, actions: this.game.legalActions() };
  }

  make(move: Move): this {
    const { game } = this;
    if (move.call === 'step') game.step(move.action);
    else if (move.call === 'step_until_roll') game.stepUntilRoll(move.action);
    else if (move.call === 'take_outcome') game.takeOutcome({ dice: move.dice as DieResult[] });
    else if (move.call === 'roll_dice') game.rollDice();
    else [this.game, this.rng] = [game.fork(move.seed), new Rng(deriveSeed(move.seed, 'asked'))];
    this.moves = { item: move, earlier: this.moves };
    return this;
  }

  copy(): HeldGame {
    const copy = new HeldGame(this.game.clone(), this.origin, new Rng(this.rng.seed, this.rng.position));
    copy.moves = this.moves;
    return copy;
  }

  /** It keeps nothing of this game's past, so not even its save tells the true hand. */
  guess(side: SideName | undefined, seed: number): HeldGame {
    return HeldGame.at(resample(this.view(0, side), new Rng(deriveSeed(seed, 'resample'))), seed);
  }

  save(): object {
    const { game, origin, moves, rng } = this;
    const stream = [rng.seed, rng.position];
    return { ...SAVE_HEADING, scenario: game.scenario, origin, moves: chainToArray(moves), stream };
  }

  ask(agent: Agent, seed?: number): Action[] {
    const { state } = this.game;
    refuseAtRoll(state, 'no agent can be asked');
    if (state.isOver) throw new InputError('The game is over, so no agent can be asked.');
    const rng = seed === undefined ? this.rng : new Rng(deriveSeed(seed, 'asked'));
    return [turnedFor(state.chooser, choiceOf(state, agent, this.game.look(), rng, 'agent'))];
  }

  view(_slot: number, side = this.game.toAct): View {
    if (!side) throw new InputError('Nobody is to act, so name a side: "south" or "north".');
    return this.game.look(side);
  }

  legal(): { action: Action; text: string }[] {
    return describeLegal(this.game.state);
  }
}
