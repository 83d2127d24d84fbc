// The tutorial's battle, which moves five rules to other units and numbers, is read from the page itself.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPlugins, loadScenario } from '../../scenarios/index.ts';
import { acies, folderOf, playOut } from './support.ts';

const blocks = readFileSync('docs/designing.md', 'utf8').matchAll(/```\w+\n(?:#|\/\/) (\S+)\n([^`]*)```/g);
const files = Object.fromEntries([...blocks].map(([, name, content]) => [name, content]));

test('every borrowed rule, and the plug-in, comes into play', async () => {
  const folder = folderOf(files);
  await loadPlugins([join(folder, 'tribute.mjs')]);
  const scenario = await loadScenario(join(folder, 'trebia-tribute.yaml'), { with: ['optional'] });
  const fired = new Set();
  const onEvent = (event, state) => {
    if (event.type === 'rule') fired.add(event.rule);
    for (const watcher of state.battle.watchers) if (watcher.test(event, state)) fired.add(watcher.rule);
  };
  for (let seed = 0; seed < 300 && fired.size < scenario.rules.length; seed++)
    playOut(scenario, seed, 200, { onEvent });
  expect([...fired].sort()).toEqual([
    'ambush',
    'camp',
    'chilled',
    'nervous-elephants',
    'recall-velites',
    'soliferrum',
    'tribute',
  ]);
});

test('the plug-in works in worker threads, from a folder where acies is not installed', () => {
  const words =
    'eval aggressor random --scenario trebia-tribute.yaml --plugin tribute.mjs --games 4 --workers 2 --json';
  const { stdout, stderr, status } = acies(folderOf(files), ...words.split(' '));
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).games).toBe(4);
});
