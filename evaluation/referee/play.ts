import { type OpenAgent, openAgent } from '../../agents/open.node.ts';
import { loadConsul } from '../../models/load.node.ts';
import { ValueNetwork } from '../../models/value/network.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import { familiar } from '../../scenarios/set.ts';
import { isBuiltIn, type Outcome, type Plan, type Player, playsInBatches } from '../plan.ts';
import { playInTurn, playTogether } from './drive.ts';
import { type FaultRecord, faultRecord } from './fault.ts';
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

/** Prices luck. A thread loads it once. */
let judge: ValueNetwork | undefined;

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

  if (plan.adjust) judge ??= new ValueNetwork((await loadConsul()).weights);
  const games = Array.from({ length: to - from }, (_, place) => from + place);
  const { outcomes, failure } = await (playsInBatches(plan) ? playTogether : playInTurn)(
    { plan, games, agents, judge },
    journal,
  );
  if (!failure) return { outcomes };
  const { player } = failure.journal;
  await dismiss(plan.players[player], player);
  return { outcomes, fault: faultRecord(plan, failure.journal, failure.error, player, names[player]) };
}
