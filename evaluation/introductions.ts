import { openAgent } from '../agents/open.node.ts';
import type { RunOptions } from './options.ts';
import type { Player } from './plan.ts';

async function greeted(player: Player): Promise<Player> {
  if (player.kind !== 'program') return player;
  const { name, actOnAll, close } = await openAgent(player);
  await close?.();
  const label = name === player.command ? '' : name.replace(/\s+/g, ' ').trim();
  return { ...player, name: label || player.name, takesBatches: actOnAll !== undefined };
}

/**
 * Starts each program once before the games, to hear its name and whether it takes batches. If two players would share
 * a name, the program's command is added to it.
 */
export async function introduce(players: Player[], { redis }: RunOptions): Promise<Player[]> {
  // Other machines refuse a program.
  if (redis !== undefined) return players;
  const heard: Player[] = [];
  for (const player of players) heard.push(await greeted(player));
  return heard.map((player, place) => {
    const typed = players[place].name;
    const isShared = heard.some(({ name }, other) => name === player.name && players[other].name !== typed);
    return isShared && player.name !== typed ? { ...player, name: `${player.name} (${typed})` } : player;
  });
}
