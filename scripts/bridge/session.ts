import { resolveAgent } from '../../agents/names.node.ts';
import { openAgent } from '../../agents/open.node.ts';
import type { SideName } from '../../env/board/side.ts';
import { drawSvg } from '../../env/draw/svg.ts';
import { drawText } from '../../env/draw/text.ts';
import { CANDIDATE_LAYOUT, candidates } from '../../env/encodings/candidates.ts';
import { PLANES_LAYOUT } from '../../env/encodings/planes-layout.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent, View } from '../../env/game/view.ts';
import type { Battles } from '../../env/gym/options.ts';
import { VectorEnv } from '../../env/gym/vector-env.ts';
import type { Scenario } from '../../env/scenario.ts';
import { ACTION_COUNT } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { loadScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import { ENCODINGS, type WireEncoding } from './encodings.ts';
import { arraysFrame, type Frame, jsonFrame } from './frames.ts';
import type { Call, OpenRequest } from './requests.ts';

/** All that the client knows of the game. */
export const LAYOUT = {
  version: ENVIRONMENT_VERSION,
  action_count: ACTION_COUNT,
  board: [PLANES_LAYOUT.rows, PLANES_LAYOUT.columns],
  channels: PLANES_LAYOUT.channels,
  scalars: PLANES_LAYOUT.scalars,
  context: Object.keys(CANDIDATE_LAYOUT.context),
  row: Object.keys(CANDIDATE_LAYOUT.row),
  max_rows: CANDIDATE_LAYOUT.maxRows,
  feature_limit: candidates.space.rows.high,
};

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
  private readonly env: VectorEnv<unknown>;
  private readonly encoding: WireEncoding<unknown>;

  private constructor(env: VectorEnv<unknown>, encoding: WireEncoding<unknown>) {
    this.env = env;
    this.encoding = encoding;
  }

  static async open(request: OpenRequest): Promise<Session> {
    const encoding = ENCODINGS[request.encoding];
    const env = new VectorEnv(await loadBattles(request), {
      count: request.num_envs,
      encoding: encoding.encoder,
      opponent: request.opponent === null ? undefined : await loadOpponent(request.opponent),
      side: request.side ?? undefined,
      maxTurns: request.max_turns ?? undefined,
      hideForcedMoves: request.hide_forced_moves,
      autoreset: request.autoreset,
      seed: request.seed,
    });
    return new Session(env, encoding);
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
    const { encoder, parts } = this.encoding;
    const batch = encoder.allocate(1);
    encoder.begin(batch);
    encoder.encode(view, batch, 0);
    return arraysFrame(parts(batch));
  }

  /** In the order in which python/acies/_games.py reads them. */
  private results(): Frame {
    const { rewards, seats, finalSeats, terminated, truncated, masks, observations, finalObservations } = this.env;
    const restarted: number[] = [];
    for (let slot = 0; slot < finalSeats.length; slot++) if (finalSeats[slot] >= 0) restarted.push(slot);
    return arraysFrame([
      ...[rewards, seats, finalSeats, terminated, truncated, masks],
      ...this.encoding.parts(observations),
      ...this.encoding.parts(finalObservations, restarted),
    ]);
  }
}
