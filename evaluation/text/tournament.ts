import type { Rating, TournamentResult } from '../tournament.ts';
import { playedText, unplayedLines } from './played.ts';
import { fixed, signed, span, table } from './table.ts';

function intervalText({ low, high, openEnd }: Rating): string {
  if (openEnd === undefined) return span({ low, high }, signed(0));
  return openEnd === 'high' ? `${signed(0)(low)} or more` : `${signed(0)(high)} or less`;
}

export function tournamentText(result: TournamentResult): string {
  const { anchor, seed, games, truncated, ratings, crossTable, played } = result;
  const rows = ratings.map((player, place) => [
    place + 1,
    player.name,
    signed(0)(player.rating),
    player.name === anchor ? 'anchor' : intervalText(player),
    fixed(3)(player.score),
    ...crossTable[place].map((score) => (score === null ? '-' : fixed(3)(score))),
  ]);
  const heading = ['', 'player', 'Elo', '95% interval', 'score', ...ratings.map((_, place) => `v ${place + 1}`)];
  const lead = [`${games} games (${truncated} truncated), seed ${seed}.`, ...unplayedLines(result)];
  return [lead.join('\n'), table([heading, ...rows], 2), playedText(played)].join('\n\n');
}
