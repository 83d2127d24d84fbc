import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createGame } from '../../env/index.ts';
import { loadPlugins, loadScenario } from '../../scenarios/index.ts';
import { acies as aciesIn, BIN } from '../support/outside.ts';
import { useBrowser } from './browser.ts';
import { begin, clickOn, root, savedGame, skipPauses } from './player.ts';

const cwd = mkdtempSync(join(tmpdir(), 'acies-page-'));
afterAll(() => rmSync(cwd, { recursive: true }));
const acies = (...words) => aciesIn(cwd, ...words);

async function serve(...words) {
  const server = spawn('node', [BIN, ...words, '--port', '0', '--no-open', '--json'], { cwd });
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stdout, 'data');
  return new URL(JSON.parse(line).url);
}

test('the server gives the page alone, on loopback, and only under its own name', async () => {
  const url = await serve('play');
  const status = async (path, headers = {}) =>
    (await once(get(new URL(path, url), { headers }), 'response'))[0].resume().statusCode;
  expect(url.hostname).toBe('127.0.0.1');
  expect(await status('/')).toBe(200);
  expect(await status('/', { host: `localhost:${url.port}` })).toBe(200);
  expect(await status('/', { host: 'localhost.example.com' })).toBe(404);
  expect(await status('/package.json')).toBe(404);
  expect(acies('play', '--port', url.port, '--no-open')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--port'),
  });
});

test('bad input exits with 2, and no file of the user’s is replaced', () => {
  writeFileSync(join(cwd, 'index.html'), 'mine');
  for (const [words, cause] of [
    [['replay', 'missing.json'], 'missing.json cannot be read'],
    [['replay', 'index.html'], 'index.html cannot be replayed'],
    [['play', '--model', 'index.html'], 'cannot be used'],
    [['play', '--out', '.'], 'not an earlier page'],
  ])
    expect(acies(...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(cwd, 'index.html'), 'utf8')).toBe('mine');
});

describe('in Chromium', () => {
  const open = useBrowser();

  test('`play` offers the battle, side, seed and model that it was given', async () => {
    const model = join(root, 'models/general.safetensors');
    const url = await serve(
      'play',
      '--scenario',
      'cannae',
      '--with',
      'punic-trick',
      '--side',
      'north',
      '--seed',
      '7',
      '--model',
      model,
    );
    const { page, errors } = await open({ deviceScaleFactor: 0.25 });
    await page.goto(url.href);
    await begin(page);
    await page.getByText('Punic trick: 1 use left').waitFor();
    expect(await savedGame(page)).toMatchObject({
      side: 'north',
      opponent: 'general.safetensors',
      record: { seed: 7 },
    });
    expect(errors).toEqual([]);
  });

  test('a battle with a plug-in’s rule is played and replayed, and the player is asked its question', async () => {
    const plugin = join(root, 'examples/last-stand.mjs');
    await loadPlugins([plugin]);
    const army = (name, hex) => ({ name, hand: 4, banners: 1, units: [{ hex, type: 'HI' }] });
    const duel = { name: 'Duel', first: 'north', south: army('Us', 'G6'), north: army('Them', 'G7') };
    writeFileSync(join(cwd, 'duel.json'), JSON.stringify({ ...duel, rules: [{ rule: 'last-stand' }] }));
    const written = (...words) =>
      pathToFileURL(join(cwd, JSON.parse(acies(...words, '--plugin', plugin, '--json').stdout).out)).href;
    const { page, errors } = await open({ deviceScaleFactor: 0.25, offline: true });
    await skipPauses(page);
    await page.goto(written('play', '--scenario', 'duel.json', '--seed', '1', '--level', '4', '--out', 'duel'));
    await begin(page);
    await page.locator('[data-choice=brace]').click();
    const game = await clickOn(page, 2);
    expect(await page.locator('.log').textContent()).toMatch(/brace/i);

    writeFileSync(join(cwd, 'duel-1.json'), JSON.stringify(game.record()));
    await page.goto(written('replay', 'duel-1.json', '--out', 'duel-1'));
    await page.getByText(/Position 1 of \d+ · Us to win: .*%/).waitFor();
    expect(errors).toEqual([]);
  });

  test('`replay --out` writes one file that needs no server, in which a name stays text', async () => {
    const name = '</script><!--<script>$&<u>';
    const game = createGame({ ...(await loadScenario('akragas')), name });
    const record = () => ({ ...game.record(), players: { south: 'tactician', north: name } });
    for (let step = 0; step < 20; step++) game.step(game.legalActions()[0]);
    writeFileSync(join(cwd, 'game.json'), `\uFEFF${JSON.stringify(record(), null, 2).replaceAll('\n', '\r\n')}`);
    const { out } = JSON.parse(acies('replay', 'game.json', '--out', 'site', '--json').stdout);
    const { page, errors } = await open({ deviceScaleFactor: 0.25, offline: true });
    await page.goto(pathToFileURL(join(cwd, out)).href);
    await page.getByText(/Position 1 of 21 · Syracuse to win: .*%/).waitFor();
    expect(await page.locator('h1').textContent()).toBe(name);
    expect(await page.locator('.player').allTextContents()).toEqual([name, 'tactician']);
    expect(errors).toEqual([]);
  });
});
