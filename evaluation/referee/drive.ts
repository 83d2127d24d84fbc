// The two ways to play a chunk's games: one after another, or all together for a program that answers in batches.

import type { OpenAgent } from '../../agents/open.node.ts';
import { withinSeconds } from '../../agents/outside/deadline.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import type { Outcome, Plan } from '../plan.ts';
import { Bout, blamed } from './bout.ts';
import { AgentError } from './fault.ts';
import { Journal } from './journal.ts';

/** Some games of a plan, with all that is needed to play them. */
export interface Sitting {
  plan: Plan;
  games: number[];
  agents: OpenAgent[];
  judge?: ValueNetwork;
}

/** The outcomes of the games before the first in which an agent failed, and that game's journal. */
export interface Driven {
  outcomes: Outcome[];
  failure?: { journal: Journal; error: AgentError };
}

function failureOf({ journal }: Bout, error: unknown): Driven['failure'] {
  if (error instanceof AgentError) return { journal, error };
  throw error;
}

/** Plays until the game ends, or until a player that `waits` is to decide. */
async function playOn(bout: Bout, agents: OpenAgent[], timeLimit: number, waits = [false, false]): Promise<void> {
  while (bout.goesOn && !waits[bout.player]) {
    let action: ReturnType<OpenAgent['act']>;
    try {
      action = agents[bout.player].act(bout.ask(), bout.rng);
      if (action instanceof Promise) action = await withinSeconds(timeLimit, action);
    } catch (error) {
      throw blamed(error);
    }
    bout.take(action);
  }
}

export async function playInTurn({ plan, games, agents, judge }: Sitting, journal: Journal): Promise<Driven> {
  const outcomes: Outcome[] = [];
  for (const game of games) {
    const bout = new Bout(plan, game, journal, judge);
    try {
      await playOn(bout, agents, plan.timeLimit);
    } catch (error) {
      return { outcomes, failure: failureOf(bout, error) };
    }
    outcomes.push(bout.outcome());
  }
  return { outcomes };
}

/** In each round a program gets every decision that is waiting for it, so the batches depend on the games alone. */
export async function playTogether({ plan, games, agents, judge }: Sitting): Promise<Driven> {
  const bouts = games.map((game) => new Bout(plan, game, Journal.forTurns(plan.maxTurns), judge));
  const waits = agents.map(({ actOnAll }) => actOnAll !== undefined);
  let asked = bouts;
  try {
    for (let live = bouts; live.length > 0; live = live.filter(({ goesOn }) => goesOn)) {
      for (const bout of live) {
        asked = [bout];
        await playOn(bout, agents, plan.timeLimit, waits);
      }
      for (const [player, { actOnAll }] of agents.entries()) {
        asked = live.filter((bout) => bout.goesOn && bout.player === player);
        if (!actOnAll || asked.length === 0) continue;
        const answers = actOnAll(asked.map((bout) => ({ view: bout.ask(), rng: bout.rng })));
        const actions = await withinSeconds(plan.timeLimit * asked.length, answers).catch((error) => {
          throw blamed(error);
        });
        for (const [place, bout] of asked.entries()) {
          asked = [bout];
          bout.take(actions[place]);
        }
      }
    }
  } catch (error) {
    return { outcomes: [], failure: failureOf(asked[0], error) };
  }
  return { outcomes: bouts.map((bout) => bout.outcome()) };
}
