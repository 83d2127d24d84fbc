import { SUITE, SUITE_PARTS, type SuiteResult } from '../suite.ts';
import type { Score } from '../tally.ts';
import { playedText } from './played.ts';
import { fixed, span, table } from './table.ts';

const share = fixed(3);

function row(label: string, opponent: string, result: Score) {
  return [label, opponent, result.games, share(result.score), span(result, share), result.truncated];
}

export function suiteText(result: SuiteResult): string {
  const { suite, agent, seen, unseen, trainedOn } = result;
  const headline = SUITE_PARTS.map(
    (part) => `${share(result[part].score)} (95%: ${span(result[part], share)}) on ${SUITE.sets[part]}`,
  );
  const rows = SUITE_PARTS.flatMap((part) => [
    row(SUITE.sets[part], 'tactician', result[part]),
    ...result[part].battles.map((battle) => row(`  ${battle.id}`, '', battle)),
    row(SUITE.sets[part], 'aggressor', result[part].aggressor),
  ]);
  const battles = [...seen.played.battles, ...unseen.played.battles];
  return [
    `Suite ${suite}: against tactician, ${agent} scores ${headline.join(' and ')}.`,
    ...(trainedOn.length > 0
      ? [`It was trained on ${trainedOn.join(', ')}, so its score on ${SUITE.sets.unseen} is not a held-out one.`]
      : []),
    '',
    table([['', 'against', 'games', 'score', '95% interval', 'truncated'], ...rows], 2),
    '',
    playedText({ ...seen.played, battles }, seen.aggressor.played),
  ].join('\n');
}
