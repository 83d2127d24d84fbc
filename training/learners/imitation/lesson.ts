// The shards' decisions for an update, each with the choice to learn and the result of its game.
import type { AgentSpec } from '../../../agents/names.node.ts';
import { SOUTH } from '../../../env/board/side.ts';
import { InputError } from '../../../env/errors.ts';
import { createGame } from '../../../env/game/game.ts';
import { choiceOf, legalChoice } from '../../../env/game/legal.ts';
import { replay } from '../../../env/game/replay.ts';
import { observe, type View } from '../../../env/game/view.ts';
import { BatchWriter } from '../../../env/observations/batch.ts';
import type { Observation, Writer } from '../../../env/observations/observation.ts';
import { choose } from '../../../env/play/machine.ts';
import { rewardOf } from '../../../env/play/victory.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import type { Choice } from '../../../env/state/actions.ts';
import type { State } from '../../../env/state/state.ts';
import { inputsFor } from '../../../models/inputs.ts';
import type { Model } from '../../../models/model.ts';
import { featuresFor } from '../../../models/own-code.node.ts';
import { scenarioOfGame } from '../../../scenarios/set.ts';
import type { Battles } from '../../learner.ts';
import { joinMinibatches, packMinibatches } from '../minibatches.ts';
import { openPartner } from '../partners.ts';
import type { Notes } from './loss.ts';
import type { RecordedGame, RecordSource } from './records.ts';

/** It has one of the two. */
export interface ImitationBattles extends Battles {
  teacher?: AgentSpec;
  records?: RecordSource;
}

interface Shard {
  /** Without them, the teacher plays. */
  games?: RecordedGame[];
  seed: number;
  steps: number;
}

export interface LessonTask {
  battles: ImitationBattles;
  model: Model;
  /** The share of turns that the pupil plays, while the teacher only says what it would do. */
  pupilShare: number;
  shards: Shard[];
  minibatches: number;
}

const MOST_EMPTY_GAMES = 100;

class Notebook {
  readonly notes: Notes;
  readonly slots: BatchWriter;
  count = 0;
  private readonly write: Writer;
  /** By decision of the game under way, who made it. */
  private seats: number[] = [];

  constructor({ space, writer }: Observation, steps: number) {
    this.notes = { choices: new Int32Array(steps), results: new Float32Array(steps) };
    this.slots = new BatchWriter(space, steps);
    this.write = writer();
  }

  get isFull(): boolean {
    return this.count === this.notes.choices.length;
  }

  add(view: View, choice: Choice): void {
    this.write(view, this.slots.open(this.count));
    this.slots.close(this.count, view.actionCount);
    let row = 0;
    while (view.state.option(row) !== choice) row++;
    this.notes.choices[this.count++] = row;
    this.seats.push(view.seat);
  }

  endGame(game: State): void {
    const result = game.isOver ? rewardOf(game, SOUTH) : Number.NaN;
    this.notes.results.set(
      this.seats.map((seat) => (seat === SOUTH ? result : -result)),
      this.count - this.seats.length,
    );
    this.seats = [];
  }
}

async function teach(notebook: Notebook, { battles, model, pupilShare }: LessonTask, seed: number): Promise<void> {
  const teacher = await openPartner(battles.teacher as AgentSpec);
  const pupil = await openPartner({ kind: 'network', name: 'pupil', model, code: battles.code });
  const first = new Rng(deriveSeed(seed, 'battle')).below(battles.set.scenarios.length);
  let view: View | undefined;
  for (let number = 0; !notebook.isFull; number++) {
    if (notebook.count === 0 && number === MOST_EMPTY_GAMES)
      throw new InputError('The games end before any decision, so there is nothing to learn.');
    const gameSeed = deriveSeed(seed, 'game', number);
    const { state } = createGame(scenarioOfGame(battles.set, first + number, gameSeed), { seed: gameSeed, log: false });
    const rng = new Rng(deriveSeed(gameSeed, 'moves'));
    let [turn, isPupils] = [0, false];
    while (!state.isOver && state.turn <= battles.maxTurns && !notebook.isFull) {
      if (state.turn !== turn) [turn, isPupils] = [state.turn, rng.float() < pupilShare];
      view = observe(state, state.chooser, view);
      const taught = choiceOf(state, teacher, view, rng, 'teacher');
      // An agent may have used its view as scratch space.
      notebook.add(view.observe(state, state.chooser), taught);
      choose(state, isPupils ? choiceOf(state, pupil, view, rng) : taught);
    }
    notebook.endGame(state);
  }
}

function study(notebook: Notebook, games: RecordedGame[]): void {
  let view: View | undefined;
  for (const { record, seats } of games) {
    const { state } = replay(record, { steps: 0 });
    for (const action of record.actions) {
      const choice = legalChoice(state, action);
      if (!notebook.isFull && seats.includes(state.chooser) && state.optionCount > 1) {
        view = observe(state, state.chooser, view);
        notebook.add(view, choice);
      }
      choose(state, choice);
    }
    notebook.endGame(state);
  }
}

export async function lesson(task: LessonTask) {
  const { architecture } = task.model;
  const inputs = inputsFor(architecture, await featuresFor(architecture, task.battles.code ?? {}));
  const packed = [];
  for (const { games, seed, steps } of task.shards) {
    const notebook = new Notebook(inputs, steps);
    if (games) study(notebook, games);
    else await teach(notebook, task, seed);
    const rng = new Rng(deriveSeed(seed, 'order'));
    packed.push(packMinibatches(inputs.space, notebook.slots.batch, notebook.notes, task.minibatches, rng));
  }
  return { parcels: joinMinibatches(packed) };
}
