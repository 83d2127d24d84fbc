// The example front end in Python. It checks for itself that its board ends as the guest's does.
import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { BUILT_IN_IDS } from '../../scenarios/index.ts';
import { needPython, root, runPython } from '../python/support.ts';
import { BIN, served } from './support.ts';

beforeEach(needPython);

/** Each battle is played once, and most over the quicker transport. */
const [BY_HTTP, BY_STDIO] = [BUILT_IN_IDS.slice(0, 2), BUILT_IN_IDS.slice(2)];

async function battlesFinished(...words: string[]) {
  const { stdout } = await runPython(['-I', '-S', '-B', 'overheard.py', ...words, '--quiet'], import.meta.dirname);
  return [...stdout.matchAll(/^([\w-]+): (?:south|north|draw) on turn/gm)].map(([, battle]) => battle);
}

test('it finishes battles over stdio, and never tells the other hand', async () => {
  const command = `"${process.execPath}" "${BIN}" serve aggressor --stdio`;
  expect(await battlesFinished(...BY_STDIO, '--command', command)).toEqual(BY_STDIO);
});

test('it does so over HTTP, from the other chair', async () => {
  const { url } = await served('tactician');
  expect(await battlesFinished(...BY_HTTP, '--url', url, '--bot', 'south')).toEqual(BY_HTTP);
});

test('it imports nothing of ours', () => {
  expect(readFileSync(`${root}/examples/front_end.py`, 'utf8')).not.toMatch(/^\s*(import|from) acies/m);
});
