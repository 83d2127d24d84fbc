import type { Rating, TournamentResult } from '../tournament.ts';
import { playedText, unplayedLines } from './played.ts';
import { fixed, signed, span, table } from './table.ts';

function intervalText({ low, high, openEnd }: Pick<Rating, 'low' | 'high' | 'openEnd'>): string {
  if (openEnd === undefined) return span({ low, high }, signed(0));
  return openEnd === 'high' ? `${signed(0)(low)} or more` : `${signed(0)(high)} or less`;
}

export function tournamentText(result: TournamentResult): string {
  const { anchor, seed, games, truncated, ratings, groups, crossTable, played } = result;
  const elo = ({ name, openEnd }: Rating, { rating, low, high }: NonNullable<Rating['adjusted']>) => [
    signed(0)(rating),
    name === anchor ? 'anchor' : intervalText({ low, high, openEnd }),
  ];
  const rows = ratings.map((player, place) => [
    place + 1,
    player.name,
    ...elo(player, player),
    ...(player.adjusted ? elo(player, player.adjusted) : []),
    fixed(3)(player.score),
    ...crossTable[place].map((score) => (score === null ? '-' : fixed(3)(score))),
  ]);
  const more = ratings[0].adjusted ? ['adjusted', '95% interval'] : [];
  const heading = [
    '',
    'player',
    'Elo',
    '95% interval',
    ...more,
    'score',
    ...ratings.map((_, place) => `v ${place + 1}`),
  ];
  const groupRows = groups?.map((group) => [
    group.name,
    group.players.length,
    ...elo(group, group),
    ...(group.adjusted ? elo(group, group.adjusted) : []),
    fixed(3)(group.score),
  ]);
  const byGroup = groupRows
    ? [table([['group', 'players', 'Elo', '95% interval', ...more, 'score'], ...groupRows])]
    : [];
  const lead = [`${games} games (${truncated} truncated), seed ${seed}.`, ...unplayedLines(result)];
  return [lead.join('\n'), table([heading, ...rows], 2), ...byGroup, playedText(played)].join('\n\n');
}
