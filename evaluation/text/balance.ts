import { HEXES, hexName, LAST_ROW, rowOf } from '../../env/board/hex.ts';
import { SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { counted } from '../../env/text.ts';
import type { Estimate } from '../statistics/interval.ts';
import type { Balance, RuleUse } from '../studies/balance.ts';
import { playedText } from './played.ts';
import { fixed, percent, signed, span, table } from './table.ts';

const CELL = 6;
const LONGEST_BAR = 40;

const refsOf = ({ ref }: RuleUse) => (ref.length > 3 ? `${ref[0]}…${ref.at(-1)}` : ref.join(', '));
/** A generated battle's army has only its side for a name. */
const armyOf = (report: Balance, side: SideName) =>
  report[side].name === side ? side : `${report[side].name} (${side})`;
const withInterval = (value: Estimate, format: (value: number) => string) =>
  `${format(value.mean)} (${span(value, format)})`;

function results(report: Balance): string {
  const { games, draws, truncated, turns, margin } = report;
  return table(
    [
      ...SIDE_NAMES.map((side) => [`${armyOf(report, side)} wins`, withInterval(report[side].winRate, percent)]),
      ['drawn', percent(draws / games)],
      ['truncated', percent(truncated / games)],
      ['player-turns', `${withInterval(turns, fixed(1))}; 8 games in 10 last ${turns.p10} to ${turns.p90}`],
      ['banner margin', `${withInterval(margin, signed(2))} for ${report.south.name}`],
    ],
    2,
  );
}

function margins({ margin: { counts }, games: total, south }: Balance): string {
  const most = Math.max(...counts.map(({ games }) => games));
  const rows = table(
    counts.map(({ margin, games }) => [signed(0)(margin), percent(games / total)]),
    0,
  ).split('\n');
  const bars = counts.map(({ games }, row) => `  ${rows[row]}  ${'#'.repeat(Math.ceil((LONGEST_BAR * games) / most))}`);
  return [`Games by ${south.name}'s banner margin`, ...bars].join('\n');
}

function subjectOf(report: Balance, { side, types = [] }: RuleUse): string {
  if (side === undefined) return '';
  const who = side === 'both' ? 'both sides' : armyOf(report, side);
  return types.length > 0 ? `${who}: ${types.join(' ')}` : who;
}

function rules(report: Balance): string[] {
  if (report.rules.length === 0) return [];
  const rows = report.rules.map((use) => {
    const { entry = '', label, games, gamesFired, fired, offered, taken } = use;
    const choices = offered > 0 ? [fixed(2)(offered / games), percent(taken / offered)] : [];
    return [
      entry,
      label,
      refsOf(use),
      subjectOf(report, use),
      percent(gamesFired / games),
      fixed(2)(fired / games),
      ...choices,
    ];
  });
  const silent = report.rules
    .filter(({ fired }) => fired === 0)
    .map((use) => {
      const place = refsOf(use) || (use.entry && `entry ${use.entry}`);
      return place ? `${use.label} (${place})` : use.label;
    });
  return [
    table([['entry', 'rule', 'ref', 'applies to', 'fired in', 'times a game', 'offers a game', 'taken'], ...rows], 4),
    silent.length > 0
      ? `Never fired: ${silent.join('; ')}. This agent may just not use them: try --agent random.`
      : 'Every rule fired.',
  ];
}

function deathMap({ deaths, games }: Balance): string {
  const cell = (hex: number) => {
    const { south, north } = deaths[hexName(hex)] ?? { south: 0, north: 0 };
    return (south + north > 0 ? String(Math.round((100 * (south + north)) / games)) : '.').padStart(CELL);
  };
  const rows = Array.from({ length: LAST_ROW + 1 }, (_, row) => {
    const hexes = HEXES.filter((hex) => rowOf(hex) === row);
    return `${hexName(hexes[0])[0]}${' '.repeat(((row % 2) * CELL) / 2)}${hexes.map(cell).join('')}`;
  });
  const columns = Array.from({ length: 13 }, (_, column) => String(column + 1).padStart(CELL));
  return ['Units of both sides eliminated per 100 games, by hex', ` ${columns.join('')}`, ...rows.reverse()].join('\n');
}

function title({ name, scenario }: Balance): string {
  const switchedOn = scenario?.rules?.filter(({ optional }) => optional === false).map(({ id, rule }) => id ?? rule);
  return switchedOn?.length ? `${name}, with ${[...new Set(switchedOn)].join(', ')}` : name;
}

function single(report: Balance): string {
  const { games, agent, seed } = report;
  const heading = `${title(report)}: ${counted(games, 'game')}, ${agent} on both sides, seed ${seed}. Intervals are 95%.`;
  return [
    heading,
    results(report),
    margins(report),
    ...rules(report),
    deathMap(report),
    playedText(report.played),
  ].join('\n\n');
}

export function balanceText(report: Balance): string {
  const { against, difference } = report;
  if (!against || !difference) return single(report);
  const points = (share: number) => signed(1)(100 * share);
  const rows = [
    ...SIDE_NAMES.map((side) => [`${armyOf(report, side)} wins, points`, withInterval(difference[side], points)]),
    ['player-turns', withInterval(difference.turns, signed(1))],
    ['banner margin', `${withInterval(difference.margin, signed(2))} for ${report.south.name}`],
  ];
  const heading = 'The first battle less the second, on the same seeds';
  return [single(report), `Against ${single(against)}`, `${heading}\n${table(rows, 2)}`].join('\n\n');
}

/** One line for each of several battles. */
export function balanceOverview(reports: Balance[]): string {
  const rows = reports.map(({ id, south, north, truncated, turns, neverFired }) => [
    id,
    south.name,
    north.name,
    withInterval(south.winRate, percent),
    withInterval(north.winRate, percent),
    truncated,
    fixed(1)(turns.mean),
    neverFired.length,
  ]);
  return table(
    [['battle', 'south', 'north', 'south wins', 'north wins', 'truncated', 'turns', 'never fired'], ...rows],
    3,
  );
}
