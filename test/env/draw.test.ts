import { describe, expect, test } from 'vitest';
import { createGame, drawSvg, drawText } from '../../env/index.ts';
import { loadScenario, parseScenario } from '../../scenarios/index.ts';
import { playOut, SKIRMISH } from '../scenarios/support.ts';

describe.each([
  ['text', drawText],
  ['picture', drawSvg],
])('the %s', (_, draw) => {
  test('is the same from both chairs and both forms of view, so it shows no hand', async () => {
    const game = playOut(await loadScenario('cannae'), 3, 9);
    expect(draw(game.view('north'))).toBe(draw(game.look('south')));
    expect(draw(game.view('north'))).toContain('Turn 10: Rome');
  });

  test('shows leaders, marks, counters and objectives', async () => {
    const drawn = draw(createGame(await loadScenario('zela')).view());
    for (const word of ['Caesar', 'pilum', 'first-chariot left: 1', 'objective']) expect(drawn).toContain(word);
  });

  test('shows closed hexes until the ban ends', async () => {
    const zones = async (turns) =>
      draw(playOut(await loadScenario('grumentum'), 1, turns).view('south')).match(/closed-hills(?! ban)/);
    expect(await zones(0)).not.toBeNull();
    expect(await zones(8)).toBeNull();
  });

  test('leaves the scenario free to change', () => {
    const scenario = parseScenario(SKIRMISH);
    draw(scenario);
    expect(Object.isFrozen(scenario.south)).toBe(false);
  });
});

test('the text puts each piece on its hex', () => {
  const rows = drawText(parseScenario(SKIRMISH))
    .split('\n')
    .map((line) => line.split(/ +/));
  const cell = (row, column) => rows.findLast(([name]) => name === row)[column];
  expect([cell('C', 7), cell('C', 8), cell('B', 7), cell('G', 7), cell('E', 5), cell('A', 13)]).toEqual([
    'HI4*',
    'LI3',
    'L*',
    'el2',
    '^',
    '.',
  ]);
});

test('a set-up is drawn before any phase has moved a piece', async () => {
  expect(
    drawText(await loadScenario('zama-legion-1'))
      .match(/^F .*/m)[0]
      .match(/el2/g),
  ).toHaveLength(9);
});

test('names stay text', () => {
  const name = '<b>"&\u001B[1m';
  const scenario = {
    ...parseScenario(SKIRMISH),
    name,
    rules: [{ rule: 'closed-hexes', id: name, units: { side: 'south' }, hexes: 'A1' }],
  };
  scenario.south.name = name;
  Object.assign(scenario.south.units[0], { leader: name, tags: [name] });
  expect(drawSvg(scenario)).toContain('&#60;b&#62;&#34;&#38;');
  expect(drawSvg(scenario)).not.toMatch(/<b>|&(?!#)/);
  expect(drawSvg(scenario) + drawText(scenario)).not.toContain('\u001B');
});
