import type { ElephantReport } from '../studies/elephants.ts';
import { playedText } from './played.ts';
import { fixed, percent, span, table } from './table.ts';

export function elephantText(report: ElephantReport): string {
  const { games, agent, seed, fates, gamesLikeArticle, tested, romeAhead, troops } = report;
  const spreads = fates.map(({ fate, article, mean, range90, range, fewer, same, more }) => [
    fate,
    article,
    fixed(2)(mean),
    range90.join(' to '),
    range.join(' to '),
    ...[fewer, same, more].map(percent),
  ]);
  const losses = troops.map(({ side, name, blocks, lost }) => [
    side === 'south' ? 'Rome' : 'Carthage',
    name,
    blocks,
    fixed(1)(lost),
  ]);
  return [
    `Sixteen elephants after eight turns: ${games} games, ${agent} on both sides, seed ${seed}.`,
    table([['fate', 'article', 'mean', '90% of games', '95%', 'fewer', 'as many', 'more'], ...spreads]),
    `Games with all of the article's counts: ${gamesLikeArticle}. Elephants tested at the trumpets: ${fixed(1)(tested)} a game.\n` +
      `Rome is ahead on banners in ${percent(romeAhead.mean)} of games (95%: ${span(romeAhead, percent)}).`,
    table([['side', 'troops', 'blocks', 'lost a game'], ...losses], 2),
    playedText(report.played),
  ].join('\n\n');
}
