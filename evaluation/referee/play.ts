import { type OpenAgent, openAgent } from '../../agents/open.node.ts';
import { Overdue, withinSeconds } from '../../agents/outside/deadline.ts';
import { LuckMeter } from '../../agents/review/luck.ts';
import { NORTH, SOUTH } from '../../env/board/side.ts';
import { createGame } from '../../env/game/game.ts';
import { legalChoice } from '../../env/game/legal.ts';
import { type Agent, View } from '../../env/game/view.ts';
import { choose } from '../../env/play/machine.ts';
import { Rng } from '../../env/random.ts';
import { type Action, type Choice, turnedFor } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { loadConsul } from '../../models/load.node.ts';
import { ValueNetwork } from '../../models/value/network.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import type { ScenarioSet } from '../../scenarios/set.ts';
import { agentSeed, fixtureOf, type Outcome, type Plan, type Player, playerNames } from '../plan.ts';
import { STUDIES } from '../studies/study.ts';
import { AgentError, type FaultRecord, faultRecord } from './fault.ts';
import type { Journal } from './journal.ts';

/** The games of a plan from `from` up to, but not including, `to`. */
export interface Chunk {
  plan: Plan;
  from: number;
  to: number;
}

/** A fault ends the chunk. The game in which it happened has no outcome. */
export interface ChunkResult {
  outcomes: Outcome[];
  fault?: FaultRecord;
}

const isBuiltIn = ({ kind }: Player) => kind === 'scripted' || kind === 'search' || kind === 'network';

function checked(state: State, action: Action | string): Choice {
  try {
    return legalChoice(state, action);
  } catch (error) {
    throw new AgentError('illegal', error);
  }
}

/** Prices luck. A thread loads it once. */
let judge: ValueNetwork | undefined;

async function playGame(plan: Plan, number: number, agents: Agent[], journal: Journal): Promise<Outcome> {
  const fixture = fixtureOf(plan, number);
  const { scenario, battle, seed, sideOfA } = fixture;
  const { maxTurns, timeLimit } = plan;
  const observer = plan.study === undefined ? undefined : STUDIES[plan.study]();
  // Only a user's agent reads its history, and the log costs more than the rest of the game.
  const log = plan.keepRecords === true || !plan.players.every(isBuiltIn);
  const game = createGame(scenario, { seed, log, onEvent: observer?.onEvent });
  const { state } = game;
  const view = new View(state.battle);
  const streams = [SOUTH, NORTH].map((side) => new Rng(agentSeed(fixture, side)));

  if (plan.adjust) judge ??= new ValueNetwork((await loadConsul()).weights);
  const meter = plan.adjust && judge ? new LuckMeter(judge, state, seed) : undefined;
  // The games of a pair have one deal, whose luck cancels.
  let luck = 0;

  journal.beginGame(number);
  while (!state.isOver && state.turn <= maxTurns) {
    const side = state.chooser;
    journal.waitFor(side ^ sideOfA, streams[side].position);
    let action: ReturnType<Agent['act']>;
    try {
      action = agents[side ^ sideOfA].act(view.observe(state, side), streams[side]);
      if (action instanceof Promise) action = await withinSeconds(timeLimit, action);
    } catch (error) {
      throw new AgentError(error instanceof Overdue ? 'timeout' : 'error', error);
    }
    const choice = checked(state, action);
    journal.add(turnedFor(side, choice));
    observer?.onChoice?.(state, choice);
    if (meter) luck += meter.choose(choice);
    else choose(state, choice);
  }
  return {
    game: number,
    battle,
    sideOfA,
    result: game.result ?? 'truncated',
    turns: Math.min(state.turn, maxTurns),
    banners: [state.banners(SOUTH), state.banners(NORTH)],
    luck: meter && luck,
    record: plan.keepRecords
      ? JSON.stringify({ ...game.record(), actions: journal.actions, players: playerNames(plan, fixture) })
      : undefined,
    notes: observer?.notes(state),
  };
}

/** Users' agents can be slow to start, so a thread keeps them. A and B never share one process. */
const kept = new Map<string, OpenAgent>();
const keyOf = (player: Player, place: number) => `${place} ${JSON.stringify(player)}`;

async function open(player: Player, place: number): Promise<OpenAgent> {
  if (player.kind === 'object') return player.agent;
  if (isBuiltIn(player)) return openAgent(player);
  const agent = kept.get(keyOf(player, place)) ?? (await openAgent(player));
  kept.set(keyOf(player, place), agent);
  return agent;
}

async function dismiss(player: Player, place: number): Promise<void> {
  if (player.kind !== 'program') return;
  const agent = kept.get(keyOf(player, place));
  kept.delete(keyOf(player, place));
  await agent?.close?.();
}

/** Each task brings a fresh copy of the battles. Using the last one again keeps all that was compiled for them. */
let latest: { json: string; set: ScenarioSet } | undefined;

function familiar(set: ScenarioSet): ScenarioSet {
  const json = JSON.stringify(set);
  if (latest?.json !== json) latest = { json, set };
  return latest.set;
}

/** Plays on this thread. `onOpen` is told the names that the agents give themselves. */
export async function playChunk(
  { plan: given, from, to }: Chunk,
  journal: Journal,
  onOpen?: (names: string[]) => void,
): Promise<ChunkResult> {
  await loadPlugins(given.set.plugins);
  const plan = { ...given, set: familiar(given.set) };
  const agents: OpenAgent[] = [];
  for (const [place, player] of plan.players.entries()) {
    journal.waitFor(place);
    agents.push(await open(player, place));
  }
  const names = agents.map(({ name }) => String(name ?? ''));
  onOpen?.(names);

  const outcomes: Outcome[] = [];
  try {
    for (let game = from; game < to; game++) outcomes.push(await playGame(plan, game, agents, journal));
    return { outcomes };
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    const { player } = journal;
    await dismiss(plan.players[player], player);
    return { outcomes, fault: faultRecord(plan, journal, error, player, names[player]) };
  }
}
