import type { MatchResult } from '../match.ts';
import type { Score, ScoreBySide } from '../tally.ts';
import { battleCount, playedText, unplayedLines } from './played.ts';
import { fixed, span, table } from './table.ts';

const share = fixed(3);

const adjustedCells = ({ adjusted }: ScoreBySide) => (adjusted ? [share(adjusted.score), span(adjusted, share)] : []);

function row(label: string, result: Score, adjusted: string[], ...more: string[]) {
  const { games, score, wins, losses, draws, truncated, turns } = result;
  return [
    label,
    games,
    share(score),
    span(result, share),
    ...adjusted,
    wins,
    losses,
    draws,
    truncated,
    turns.toFixed(1),
    ...more,
  ];
}

export function matchText(result: MatchResult): string {
  const { a, b, score, games, seed, sides, battles, unplayed, played, verdict, adjusted } = result;
  const conclusions = {
    stronger: `Decided: ${a} is stronger.`,
    weaker: `Decided: ${b} is stronger.`,
    even: 'Decided: they are even, within the margin.',
    undecided: 'Undecided: the games ran out first.',
  };
  const hasSeveral = battles.length > 1;
  const whole = unplayed.length > 0 ? battleCount(result) : 'all battles';
  const more = adjusted ? ['adjusted', '95% interval'] : [];
  const blanks = more.map(() => '');
  const heading = ['', 'games', 'score', '95% interval', ...more, 'won', 'lost', 'drawn', 'truncated', 'turns'];
  return [
    `${a} scores ${share(score)} (95%: ${span(result, share)}) against ${b} in ${games} games, seed ${seed}.`,
    ...(adjusted
      ? [`With the luck taken out, it scores ${share(adjusted.score)} (95%: ${span(adjusted, share)}).`]
      : []),
    ...(verdict ? [conclusions[verdict]] : []),
    ...unplayedLines(result),
    '',
    table([
      hasSeveral ? [...heading, 'as south', 'as north'] : heading,
      row(hasSeveral ? whole : battles[0].id, result, adjustedCells(result)),
      row('  as south', sides.south, blanks),
      row('  as north', sides.north, blanks),
      ...(hasSeveral ? battles : []).map((battle) =>
        row(battle.id, battle, adjustedCells(battle), share(battle.sides.south.score), share(battle.sides.north.score)),
      ),
    ]),
    '',
    playedText(played),
  ].join('\n');
}
