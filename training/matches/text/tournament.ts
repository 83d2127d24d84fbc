import type { TournamentResult } from '../tournament.ts';
import { fixed, signed, span, table } from './table.ts';

export function tournamentText({ anchor, seed, games, truncated, ratings, crossTable }: TournamentResult): string {
  const rows = ratings.map((player, place) => [
    place + 1,
    player.name,
    signed(0)(player.rating),
    player.name === anchor ? 'anchor' : span(player, signed(0)),
    fixed(3)(player.score),
    ...crossTable[place].map((score) => (score === null ? '-' : fixed(3)(score))),
  ]);
  const heading = ['', 'player', 'Elo', '95% interval', 'score', ...ratings.map((_, place) => `v ${place + 1}`)];
  return `${games} games (${truncated} truncated), seed ${seed}.\n\n${table([heading, ...rows], 2)}`;
}
