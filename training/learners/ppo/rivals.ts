import type { AgentSpec } from '../../../agents/names.node.ts';
import { openAgent } from '../../../agents/open.node.ts';
import type { Agent } from '../../../env/game/view.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import type { OwnCode } from '../../../models/model.ts';
import { openPartner, resolvePartner } from '../partners.ts';
import type { Snapshot } from './arena.ts';
import type { Rival } from './episode.ts';

/** Whom the learner plays, in what share of its games: itself, a past version of itself, or a fixed agent. */
export interface Opponent {
  weight: number;
  who: 'self' | 'past' | AgentSpec;
}

export async function resolveOpponents(weights: Record<string, number>): Promise<Opponent[]> {
  const opponents: Opponent[] = [];
  for (const [name, weight] of Object.entries(weights)) {
    const who = name === 'self' || name === 'past' ? name : await resolvePartner(name);
    if (weight > 0) opponents.push({ weight, who });
  }
  return opponents;
}

/** The opponents of a run, opened on this thread. */
export class Rivals {
  private readonly opponents: Opponent[];
  private readonly agents: (Agent | undefined)[];
  private readonly code: OwnCode;
  /** By the update at which each was taken, oldest first. */
  private past = new Map<number, Agent>();

  private constructor(opponents: Opponent[], agents: (Agent | undefined)[], code: OwnCode) {
    this.opponents = opponents;
    this.agents = agents;
    this.code = code;
  }

  static async open(opponents: Opponent[], code: OwnCode): Promise<Rivals> {
    const agents = opponents.map(({ who }) => (typeof who === 'string' ? undefined : openPartner(who)));
    return new Rivals(opponents, await Promise.all(agents), code);
  }

  /** Past networks sample as the learner does. Nothing is kept from the last call, which may be another run's. */
  async meet(snapshots: readonly Snapshot[]): Promise<void> {
    const past = new Map<number, Agent>();
    for (const { update, model } of snapshots)
      past.set(update, await openAgent({ kind: 'network', name: 'past', model, temperature: 1, code: this.code }));
    this.past = past;
  }

  /** Which past network a new game would meet. */
  pickPast(seed: number): number {
    return this.past.size === 0 ? 0 : new Rng(deriveSeed(seed, 'past')).pick([...this.past.keys()]);
  }

  /** The rival of the game with this seed, or none for self-play. A past network that has been dropped gives way to the oldest. */
  of(seed: number, update: number, draws: number): Rival | undefined {
    const lots = new Rng(deriveSeed(seed, 'rival'));
    let left = lots.float() * this.opponents.reduce((sum, { weight }) => sum + weight, 0);
    const place = this.opponents.findIndex(({ weight }) => {
      left -= weight;
      return left < 0;
    });
    const isPast = this.opponents[place]?.who === 'past';
    const agent = isPast ? (this.past.get(update) ?? this.past.values().next().value) : this.agents[place];
    return agent && { agent, side: lots.below(2), rng: new Rng(deriveSeed(seed, 'rival moves'), draws) };
  }
}
