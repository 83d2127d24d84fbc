import { resolveAgent } from '../../agents/names.node.ts';
import { openAgent } from '../../agents/open.node.ts';
import type { SideName } from '../../env/board/side.ts';
import { drawSvg } from '../../env/draw/svg.ts';
import { drawText } from '../../env/draw/text.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { Battles } from '../../env/gym/options.ts';
import { VectorEnv } from '../../env/gym/vector-env.ts';
import { type Batch, linesOf, tensorOf } from '../../env/observations/batch.ts';
import { candidates } from '../../env/observations/candidates.ts';
import { type Observation, viewEncoder } from '../../env/observations/observation.ts';
import { PLANES_LAYOUT } from '../../env/observations/planes-layout.ts';
import { findObservation } from '../../env/observations/registry.ts';
import { raggedAxes, type Space, widthOf } from '../../env/observations/space.ts';
import type { Scenario } from '../../env/scenario.ts';
import { ACTION_COUNT } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { loadScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import { arraysFrame, type Frame, jsonFrame } from './frames.ts';
import type { Call, OpenRequest } from './requests.ts';

type AnyBatch = Batch<object>;

/** A batch as python/acies/_observations.py reads it: of every slot, or of `slots` if it holds only those. The client pads it. */
function partsOf(space: Space, batch: AnyBatch, slots?: number[]): ArrayBufferView[] {
  const bySlot = (array: Uint8Array | Int32Array | Float32Array, width: number) =>
    slots?.map((slot) => array.subarray(slot * width, (slot + 1) * width)) ?? [array];
  return [
    ...raggedAxes(space).flatMap(([axis]) => bySlot(linesOf(batch, axis).counts, 1)),
    batch.actions.subarray(0, batch.rowCount),
    ...Object.entries(space).flatMap(([name, tensor]) => {
      const [numbers, width] = [tensorOf(batch, name), widthOf(tensor)];
      return tensor.per === 'decision'
        ? bySlot(numbers, width)
        : [numbers.subarray(0, width * linesOf(batch, tensor.per).rowCount)];
    }),
  ];
}

async function loadBattles({ scenario, with_rules, without_rules, plugins }: OpenRequest): Promise<Battles> {
  const switches = with_rules.length + without_rules.length > 0 ? { with: with_rules, without: without_rules } : {};
  const set = await loadScenarioSet(scenario, { ...switches, plugins });
  const isFixed = set.scenarios.every((each) => !('generated' in each));
  return isFixed ? (set.scenarios as Scenario[]) : (seed) => scenarioOfGame(set, seed, seed);
}

async function loadOpponent(name: string): Promise<Agent> {
  const spec = await resolveAgent(name);
  if (spec.kind !== 'program') return openAgent(spec);
  throw new InputError('An environment cannot wait for a cmd: opponent. Use self-play, and act for both sides.');
}

/** One vector environment, and the replies that it gives. */
export class Session {
  private readonly env: VectorEnv<AnyBatch>;
  private readonly observation: Observation<AnyBatch>;

  private constructor(env: VectorEnv<AnyBatch>, observation: Observation<AnyBatch>) {
    this.env = env;
    this.observation = observation;
  }

  static async open(request: OpenRequest): Promise<Session> {
    const battles = await loadBattles(request);
    const encoding = findObservation(request.encoding);
    const env = new VectorEnv(battles, {
      count: request.num_envs,
      encoding,
      opponent: request.opponent === null ? undefined : await loadOpponent(request.opponent),
      side: request.side ?? undefined,
      maxTurns: request.max_turns ?? undefined,
      hideForcedMoves: request.hide_forced_moves,
      autoreset: request.autoreset,
      seed: request.seed,
    });
    return new Session(env, encoding);
  }

  /** All that the client knows of the game. */
  get layout() {
    const { space, columns } = this.observation;
    const withRows = space.rows && space.context ? this.observation : candidates;
    return {
      version: ENVIRONMENT_VERSION,
      action_count: ACTION_COUNT,
      space,
      columns,
      board: [PLANES_LAYOUT.rows, PLANES_LAYOUT.columns],
      channels: PLANES_LAYOUT.channels,
      scalars: PLANES_LAYOUT.scalars,
      context: withRows.columns.context,
      row: withRows.columns.rows,
      max_rows: withRows.space.rows.most,
      feature_limit: withRows.space.rows.high,
    };
  }

  step(actions: ArrayLike<number>): Frame {
    this.env.step(actions);
    return this.results();
  }

  answer(request: Call): Frame {
    switch (request.call) {
      case 'reset':
        this.env.reset({ seed: request.seed, only: request.only ?? undefined });
        return this.results();
      case 'observe':
        return this.observe(this.view(request));
      case 'view':
        return jsonFrame(this.view(request));
      case 'text':
        return jsonFrame(drawText(this.view(request).toJSON()));
      case 'svg':
        return jsonFrame(drawSvg(this.view(request).toJSON()));
      case 'legal': {
        const view = this.env.view(request.slot);
        return jsonFrame(this.env.legalActions(request.slot).map((action) => [action, view.describe(action)]));
      }
      case 'seed':
        return jsonFrame(this.env.gameSeed(request.slot));
    }
  }

  private view({ slot, side }: { slot: number; side: SideName | null }): View {
    return this.env.view(slot, side ?? undefined);
  }

  private observe(view: View): Frame {
    return arraysFrame(partsOf(this.observation.space, viewEncoder(this.observation)(view)));
  }

  /** In the order in which python/acies/_games.py reads them. */
  private results(): Frame {
    const { rewards, seats, finalSeats, terminated, truncated, masks, observations, finalObservations } = this.env;
    const restarted: number[] = [];
    for (let slot = 0; slot < finalSeats.length; slot++) if (finalSeats[slot] >= 0) restarted.push(slot);
    return arraysFrame([
      ...[rewards, seats, finalSeats, terminated, truncated, masks],
      ...partsOf(this.observation.space, observations),
      ...partsOf(this.observation.space, finalObservations, restarted),
    ]);
  }
}
