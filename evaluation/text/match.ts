import type { MatchResult } from '../match.ts';
import type { Score } from '../tally.ts';
import { battleCount, playedText, unplayedLines } from './played.ts';
import { fixed, span, table } from './table.ts';

const share = fixed(3);

function row(label: string, result: Score, ...more: string[]) {
  const { games, score, wins, losses, draws, truncated, turns } = result;
  return [label, games, share(score), span(result, share), wins, losses, draws, truncated, turns.toFixed(1), ...more];
}

export function matchText(result: MatchResult): string {
  const { a, b, score, games, seed, sides, battles, unplayed, played, verdict } = result;
  const conclusions = {
    stronger: `Decided: ${a} is stronger.`,
    weaker: `Decided: ${b} is stronger.`,
    even: 'Decided: they are even, within the margin.',
    undecided: 'Undecided: the games ran out first.',
  };
  const hasSeveral = battles.length > 1;
  const whole = unplayed.length > 0 ? battleCount(result) : 'all battles';
  const heading = ['', 'games', 'score', '95% interval', 'won', 'lost', 'drawn', 'truncated', 'turns'];
  return [
    `${a} scores ${share(score)} (95%: ${span(result, share)}) against ${b} in ${games} games, seed ${seed}.`,
    ...(verdict ? [conclusions[verdict]] : []),
    ...unplayedLines(result),
    '',
    table([
      hasSeveral ? [...heading, 'as south', 'as north'] : heading,
      row(hasSeveral ? whole : battles[0].id, result),
      row('  as south', sides.south),
      row('  as north', sides.north),
      ...(hasSeveral ? battles : []).map((battle) =>
        row(battle.id, battle, share(battle.sides.south.score), share(battle.sides.north.score)),
      ),
    ]),
    '',
    playedText(played),
  ].join('\n');
}
