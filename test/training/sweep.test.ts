import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadScenario, makeScenarioYaml } from '../../scenarios/index.ts';
import { groupSeeds, resumeSweep, sweep } from '../../training/index.ts';
import { parseGrid } from '../../training/run/config-file.ts';
import { planOf } from '../../training/sweep/plan.ts';
import { sweepPlot } from '../../training/sweep/plot.ts';
import { overSeeds } from '../../training/sweep/summary.ts';
import { sweepCsv, sweepText } from '../../training/sweep/text.ts';
import { TRACKS } from '../../training/sweep/tracks.ts';
import { modelIn, newFolder, stopAfter } from './support.ts';

const TINY = { steps: 200, games: 2, horizon: 50, width: 4, maxTurns: 4, finalGames: 2 };

test('a sweep that is stopped goes on to the same models, notes a run that diverges, and takes more seeds', async () => {
  const [out, whole] = [newFolder(), newFolder()];
  const design = { grid: { valueWeight: [null, 1e300] }, seeds: 1, workers: 1 };
  const stopped = await sweep(TINY, { ...design, out, ...stopAfter(100) });
  expect([stopped.finished, stopped.cells.map(({ seeds }) => seeds)]).toEqual([false, [0, 0]]);

  const begun = [];
  const onRun = ({ number }) => begun.push(number);
  await resumeSweep(out, { workers: 1, onRun });
  const result = await resumeSweep(out, { workers: 1, seeds: 2, onRun });
  expect([result.finished, result.seeds, begun]).toEqual([true, [1, 2], [1, 2, 3, 4]]);
  const [sound, diverged] = result.cells;
  expect(sound).toMatchObject({ label: 'valueWeight=default', seeds: 2, steps: 200 });
  expect(sound.cpuSeconds).toBeGreaterThan(0);
  expect(diverged).toMatchObject({
    seeds: 0,
    scores: {},
    runs: [{ diverged: expect.stringContaining('diverged') }, {}],
  });
  expect(sweepText(result)).toContain('is left out');
  expect(JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'))).toEqual(result);
  expect(readFileSync(join(out, 'results.csv'), 'utf8')).toMatch(
    /^valueWeight,seeds,diverged,.*\ndefault,2,0,200,.*\n1e\+300,0,2,/,
  );
  expect(readFileSync(join(out, 'results.svg'), 'utf8')).not.toMatch(/NaN|undefined/);

  const [{ runs }] = (await sweep(TINY, { seeds: 1, workers: 1, out: whole })).cells;
  expect(modelIn(runs[0].folder).equals(modelIn(sound.runs[0].folder))).toBe(true);

  const folders = sound.runs.map(({ folder }) => folder);
  const agents = [...folders, `${folders[0]}:temperature=0`, 'general', 'random'];
  expect(await groupSeeds(agents)).toEqual({ 'all runs': folders });
  await expect(groupSeeds(agents.slice(1))).rejects.toThrow('No two');
  await expect(resumeSweep(out, { seeds: 1 })).rejects.toThrow('from 2 to');
  await expect(resumeSweep(folders[0])).rejects.toThrow('not the folder of a sweep');
});

test("a sweep tells of the suite's games, and can be stopped among them", async () => {
  const [stop, told] = [new AbortController(), []];
  function onSuiteProgress(played, total) {
    told.push([played, total]);
    stop.abort();
  }
  const options = { out: newFolder(), suite: true, seeds: 1, workers: 1, signal: stop.signal, onSuiteProgress };
  const { finished, cells } = await sweep(TINY, options);
  expect([finished, cells[0].runs, told]).toEqual([false, [], [[2, 1520]]]);
});

test('a battle that was edited since the sweep began is refused', async () => {
  const [out, file] = [newFolder(), join(newFolder(), 'battle.yaml')];
  writeFileSync(file, makeScenarioYaml(await loadScenario('akragas')));
  await sweep({ ...TINY, scenario: file }, { out, signal: AbortSignal.abort() });
  writeFileSync(file, makeScenarioYaml(await loadScenario('ticinus')));
  await expect(resumeSweep(out)).rejects.toThrow('What scenario names has changed');
});

test.each([
  [/With width=0: .*width/, {}, { grid: { width: [8, 0] } }],
  [/unknown widht/, {}, { grid: { widht: [8] } }],
  [/width=default and width=32 come to the same/, {}, { grid: { width: [null, 32] } }],
  [/--seeds instead/, {}, { grid: { seed: [1, 2] } }],
  [/at most 256 cells/, {}, { grid: { width: Array(17).fill(1), depth: Array(17).fill(1) } }],
  [/finalGames cannot be 0/, { finalGames: 0 }, {}],
  [/Leave out scenario/, { scenario: 'unseen-v1' }, { track: 'short' }],
  [/Leave out minutes/, { minutes: 1 }, { track: 'short' }],
  [/at most 5,000,000/, { steps: 5_000_001 }, { track: 'short' }],
  [/give --steps/, { learner: 'mine.mjs' }, { track: 'long' }],
])('a sweep is refused before anything is written: %s', async (cause, settings, design) => {
  const out = join(newFolder(), 'sweep');
  await expect(sweep(settings, { ...design, out })).rejects.toThrow(cause);
  expect(existsSync(out)).toBe(false);
});

test('a folder that has files is left alone', async () => {
  const out = newFolder();
  writeFileSync(join(out, 'results.csv'), 'mine');
  await expect(sweep(TINY, { out })).rejects.toThrow('already has files');
  expect(readdirSync(out)).toEqual(['results.csv']);
});

test.each(['short', 'long'])('the %s track gives every learner seen-v1, its steps and the suite', async (track) => {
  const plan = await planOf({}, { track, grid: { learner: ['ppo', 'imitation', 'value'] } });
  expect(plan).toMatchObject({ suite: true, seeds: 3, firstSeed: 1 });
  for (const { settings } of plan.cells) {
    expect(settings.scenario).toBe('seen-v1');
    expect(settings.steps).toBeLessThanOrEqual(TRACKS[track].steps);
  }
});

test('a grid is read as people type it', () => {
  expect(
    parseGrid([
      'Learning-Rate = 1e-2, Default',
      'scenario=[akragas, zela],zama',
      'opponents={self: 1},general:level=2',
    ]),
  ).toEqual({
    learningRate: [0.01, null],
    scenario: [['akragas', 'zela'], ['zama']],
    opponents: [{ self: 1 }, { 'general:level=2': 1 }],
  });
  for (const wrong of [['width'], ['width=wide'], ['width=[8'], ['width=8', 'Width=9']])
    expect(() => parseGrid(wrong)).toThrow(/The grid ".*" cannot be read/);
});

test("an interval is Student's over the seeds, and no narrower than the games allow", () => {
  const of = (games, ...scores) => overSeeds(scores.map((score) => ({ score, games })));
  expect(of(1000, 0.4, 0.5, 0.6)).toEqual({
    mean: 0.5,
    low: expect.closeTo(0.2516, 3),
    high: expect.closeTo(0.7484, 3),
  });
  expect(of(100, 0.5, 0.5, 0.501).low).toBeCloseTo(0.444, 2);
  expect(of(100, 1, 1, 1)).toMatchObject({ low: expect.closeTo(0.987, 2), high: 1 });
  expect(of(1000, 0.5).low).toBeLessThan(0.1);
});

test("a setting's text stays text in the CSV and the figure", () => {
  const cell = { label: '<script>', values: { network: '=1+1,"x"' }, runs: [], seeds: 0, scores: {} };
  const result = { seeds: [1], measures: ['tactician'], cells: [cell] };
  expect(sweepCsv(result)).toContain(`\n"'=1+1,""x""",0,0,`);
  expect(sweepPlot(result)).not.toContain('<script');
});
