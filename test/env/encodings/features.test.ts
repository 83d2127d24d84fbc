// What holds for both encodings that describe each action in a row.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  CANDIDATE_LAYOUT,
  candidates,
  createGame,
  Rng,
  resample,
  TACTICS_LAYOUT,
  tacticsWriter,
  writeCandidates,
} from '../../../env/index.ts';
import { generateScenario, loadScenario, loadScenarioSet } from '../../../scenarios/index.ts';
import { VARIED_IDS } from '../../support/battles.ts';
import { makeScenario } from '../../support/set-up.ts';
import { encoderOf, positions, same } from './support.ts';

describe.each([
  { name: 'candidates', layout: CANDIDATE_LAYOUT, write: writeCandidates, inherited: { context: 0, row: 0 } },
  {
    name: 'tactics',
    layout: TACTICS_LAYOUT,
    write: tacticsWriter(),
    inherited: { context: CANDIDATE_LAYOUT.contextSize, row: CANDIDATE_LAYOUT.rowSize },
  },
])('$name', ({ name, layout, write, inherited }) => {
  const { contextSize, rowSize } = layout;
  const { encode } = encoderOf(layout, write);

  test('P14: under every rule each feature stays in bounds, varies, and leaves the view as it was', async () => {
    const { scenarios } = await loadScenarioSet(VARIED_IDS, { with: ['optional'] });
    const ranges = [layout.context, layout.row]
      .flatMap(Object.keys)
      .map((name) => ({ name, low: Infinity, high: -Infinity }));
    const note = (range, value) => {
      range.low = Math.min(range.low, value);
      range.high = Math.max(range.high, value);
    };
    const battles = [...scenarios, ...Array.from({ length: 8 }, (_, seed) => generateScenario(seed))];
    for (const [seed, scenario] of battles.entries())
      for (const game of positions(scenario, seed))
        for (const view of [game.look('south'), game.look('north')]) {
          const before = view.state.cells.slice();
          const encoded = encode(view);
          if (!same(before, view.state.cells)) throw new Error(`The encoder changed a view of ${scenario.name}.`);
          for (let at = 0; at < contextSize; at++) note(ranges[at], encoded.context[at]);
          for (let at = 0; at < encoded.rows.length; at++) note(ranges[contextSize + (at % rowSize)], encoded.rows[at]);
        }
    const { low, high } = candidates.space.rows;
    expect(ranges.filter((range) => !(range.low >= low && range.high <= high && range.low < range.high))).toEqual([]);
  });

  test('P11: the other hand and the dice to come change nothing', async () => {
    const rng = new Rng(1);
    let checked = 0;
    for (const id of ['trebbia', 'cannae', 'zela'])
      for (const game of positions(await loadScenario(id), 1)) {
        if (!game.toAct) continue;
        const [real, other] = [game.look(), resample(game.look(), rng).look(game.toAct)].map(encode);
        if (!same(real.context, other.context) || !same(real.rows, other.rows))
          throw new Error(`A secret shows in ${id}.`);
        checked++;
      }
    expect(checked).toBeGreaterThan(500);
  });

  test('a position turned round gives the other side the same numbers', () => {
    const cards = ['order-heavy-troops', 'order-two-units-left', 'line-command'];
    const command = { south: 3, north: 3 };
    const [south, north] = [
      { south: 'D4 HI+leader, C4 LB', north: 'F4 MC, E6 AX', cards: { south: cards }, first: 'south' },
      { north: 'F9 HI+leader, G10 LB', south: 'D9 MC, E8 AX', cards: { north: cards }, first: 'north' },
    ].map((setUp) => createGame(makeScenario({ ...setUp, command })));
    for (let step = 0; step < 4; step++) {
      expect(encode(north.look())).toEqual(encode(south.look()));
      const [action] = south.legalActions();
      for (const game of [south, north]) game.step(action);
    }
  });

  test('the manual lists every feature at its index', () => {
    const page = readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8');
    const lines = ['context', 'row'].flatMap((part) =>
      Object.entries(layout[part])
        .map(([feature, meaning], index) => `| ${index} | \`${feature}\` | ${meaning} |`)
        .slice(inherited[part]),
    );
    expect(page.replace(/ +/g, ' ').match(/^\| \d+ \|.*$/gm)).toEqual(lines);
  });
});
