import * as z from 'zod';
import { NONE, type SideName } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { describeLegal } from '../../env/game/legal.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { Battles, VectorEnvOptions } from '../../env/gym/options.ts';
import type { SlotSnapshot } from '../../env/gym/table.ts';
import { checkLength, VectorEnv } from '../../env/gym/vector-env.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { Action } from '../../env/state/actions.ts';
import { loadScenarioSet, type ScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import { agentNamed } from './agents.ts';
import { type AnyBatch, type AnyObservation, observationOf, partsOf } from './arrays.ts';
import { arraysFrame, type Frame } from './frames.ts';
import { HeldGame } from './held-game.ts';
import type { RequestTo } from './requests.ts';
import { headingShape, parseSave, SAVE_HEADING, scenarioIn, stateFromText, stateToText } from './saves.ts';

const count = z.int().min(0);
const slotSchema = z.object({
  seed: z.int(),
  gamesBegun: count,
  gameSeed: z.int(),
  seat: z.int().min(NONE).max(1),
  opponent: z.int().min(NONE),
  steps: count,
  streams: z.tuple([count, count]),
  game: z.tuple([count, z.string()]).optional(),
});
/** One part from each worker. A slot's `game` is the place of its battle and its position. */
const saveSchema = z.array(
  z.object({ ...headingShape, opponents: count, scenarios: z.array(z.unknown()), slots: z.array(slotSchema) }),
);

export function loadSet(names: string[], request: RequestTo<'open' | 'new_game'>): Promise<ScenarioSet> {
  const { with_rules, without_rules, plugins } = request;
  const switches = with_rules.length + without_rules.length > 0 ? { with: with_rules, without: without_rules } : {};
  return loadScenarioSet(names, { ...switches, plugins });
}

interface Terms {
  battles: Battles;
  options: VectorEnvOptions<AnyBatch> & { encoding: AnyObservation; opponent?: Agent[] };
  /** The games of all workers. */
  total: number;
}

/** One worker's share of a Python `Games`. Slots and lists in its requests are those of the whole. */
export class HeldGames {
  readonly env: VectorEnv<AnyBatch>;
  readonly observation: AnyObservation;
  readonly first: number;
  private readonly terms: Terms;

  private constructor(terms: Terms) {
    this.terms = terms;
    this.env = new VectorEnv(terms.battles, terms.options);
    this.observation = terms.options.encoding;
    this.first = terms.options.firstSlot ?? 0;
  }

  static async open(request: RequestTo<'open'>): Promise<HeldGames> {
    const { num_envs: total, worker, workers } = request;
    const set = await loadSet(request.scenario, request);
    const isFixed = set.scenarios.every((each) => !('generated' in each));
    const battles: Battles = isFixed ? (set.scenarios as Scenario[]) : (seed) => scenarioOfGame(set, seed, seed);
    const [first, end] = [worker, worker + 1].map((place) => Math.floor((total * place) / workers));
    const options = {
      count: end - first,
      firstSlot: workers > 1 ? first : undefined,
      encoding: await observationOf(request),
      opponent: request.opponent
        ? await Promise.all(request.opponent.map((name) => agentNamed(name, 'opponent')))
        : undefined,
      side: request.side ?? undefined,
      maxTurns: request.max_turns ?? undefined,
      maxSteps: request.max_episode_steps ?? undefined,
      hideForcedMoves: request.hide_forced_moves,
      autoreset: request.autoreset,
      seed: request.seed,
    };
    return new HeldGames({ battles, options, total });
  }

  change(request: RequestTo<'reset' | 'restore' | 'put' | 'resample' | 'current'>): Frame {
    if (request.call === 'reset') this.reset(request);
    else if (request.call === 'restore') this.restore(request.saved);
    else if (request.call === 'put') this.put(request);
    else if (request.call === 'resample') this.env.resample(request.seed);
    else this.env.refresh();
    return this.results();
  }

  private reset({ seed, only }: RequestTo<'reset'>): void {
    this.env.reset({
      seed: Array.isArray(seed) ? this.share('seed', seed) : seed,
      only: only ? this.share('The reset mask', only) : undefined,
    });
  }

  /** A trial changes nothing, so that no worker takes its games when another would refuse. */
  private put({ saves, games, is_trial }: RequestTo<'put'>): void {
    const own = this.share('games', games);
    const restored = saves.map((text, place) => (own.includes(place) ? HeldGame.restore(text).game : undefined));
    const given = own.map((place) => (place === null ? undefined : restored[place]));
    const snapshot = this.env.snapshot(given);
    if (snapshot.some(({ state }) => !state))
      throw new InputError('Call reset() first, or give a game for every slot.');
    if (!is_trial) this.env.restore(snapshot);
  }

  copy(): HeldGames {
    const copy = new HeldGames(this.terms);
    copy.env.restore(this.env.snapshot());
    return copy;
  }

  save(): object {
    const places = new Map<Scenario, number>();
    const slots = this.env.snapshot().map(({ state, ...progress }) => {
      if (!state) return progress;
      const { scenario } = state.battle;
      if (!places.has(scenario)) places.set(scenario, places.size);
      return { ...progress, game: [places.get(scenario), stateToText(state)] };
    });
    return { ...SAVE_HEADING, opponents: this.opponentCount, scenarios: [...places.keys()], slots };
  }

  /** Every worker reads the whole save, so that all take it or none does. */
  private restore(text: string): void {
    const slots = parseSave(saveSchema, text, 'Games.save()').flatMap((part): SlotSnapshot[] => {
      const { opponents, environment } = part;
      if (opponents !== this.opponentCount || part.slots.some(({ opponent }) => opponent >= opponents))
        throw new InputError(
          `The saved games have a list of ${opponents} opponents, and these of ${this.opponentCount}.`,
        );
      const scenarios = part.scenarios.map((stored) => scenarioIn(stored, environment));
      return part.slots.map(({ game, ...progress }) => ({
        ...progress,
        state: game && stateFromText(scenarios[game[0]], game[1]),
      }));
    });
    this.env.restore(this.share('The save', slots));
  }

  game(slot: number): HeldGame {
    return HeldGame.at(this.env.game(this.own(slot)), this.gameSeed(slot));
  }

  gameSeed(slot: number): number {
    return this.env.gameSeed(this.own(slot));
  }

  ask(agent: Agent, seed?: number): Action[] {
    return this.env.ask(agent, { seed });
  }

  view(slot: number, side?: SideName): View {
    return this.env.view(this.own(slot), side);
  }

  legal(slot: number): { action: Action; text: string }[] {
    return this.env.legalActions(this.own(slot)).length > 0 ? describeLegal(this.view(slot).state) : [];
  }

  /** In the order in which python/acies/_step.py reads them. */
  results(): Frame {
    const { env, observation } = this;
    const restarted: number[] = [];
    for (let slot = 0; slot < env.count; slot++) if (env.finalSeats[slot] >= 0) restarted.push(slot);
    return arraysFrame([
      ...[env.rewards, env.opponents, env.seats, env.finalSeats, env.terminated, env.truncated, env.masks],
      ...partsOf(observation.space, env.observations),
      ...partsOf(observation.space, env.finalObservations, restarted),
    ]);
  }

  private get opponentCount(): number {
    return this.terms.options.opponent?.length ?? 0;
  }

  private own(slot: number): number {
    const { total } = this.terms;
    if (slot < 0 || slot >= total) throw new InputError(`There is no slot ${slot}; they go from 0 to ${total - 1}.`);
    return slot - this.first;
  }

  private share<Entry>(name: string, list: Entry[]): Entry[] {
    checkLength(name, list, this.terms.total);
    return list.slice(this.first, this.first + this.env.count);
  }
}
