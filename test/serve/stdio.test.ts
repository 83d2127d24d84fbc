import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Rng } from '../../env/index.ts';
import { malformedMessage } from '../../scripts/bench/malformed.ts';
import { OPEN, QUESTION, runServe } from './support.ts';

function talk(words: string[], lines: unknown[]) {
  const input = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n');
  const { status, stdout, stderr } = runServe([...words, '--stdio'], input);
  expect(status, stderr).toBe(0);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('lines are read as programs really write them, and each gets one answer, in order', () => {
  const lines = [
    `\uFEFF${JSON.stringify(OPEN)}\r`,
    '',
    '  \r',
    '{',
    `"${'x'.repeat(200_000)}"`,
    { type: 'look', id: 7 },
    { ...QUESTION, id: 8 },
  ];
  expect(talk(['random', '--max-body', '100'], lines)).toMatchObject([
    { ok: true, protocol: 1 },
    { error: 'malformed' },
    { reason: 'The line is longer than the limit of 100 KB.' },
    { ok: true, id: 7 },
    { ok: true, id: 8, ranked: OPEN.position.hand.map(() => ({ legal: true })) },
  ]);
});

test('games are kept apart by name, and what an agent prints stays out of the answers', () => {
  const lines = [OPEN, { type: 'close' }, { type: 'look' }].map((message) => ({ ...message, game: 'a' }));
  const replies = talk(
    [resolve(import.meta.dirname, 'moody.mjs')],
    [{ ...OPEN, game: 2 }, ...lines, { type: 'look', game: 2 }],
  );
  const outcomes = (name) => replies.filter(({ game }) => game === name).map(({ ok }) => ok);
  expect([outcomes('a'), outcomes(2)]).toEqual([
    [true, true, false],
    [true, true],
  ]);
});

test("a plug-in's rule holds on the thinking threads too", () => {
  const scenario = { extends: 'akragas', moreRules: [{ rule: 'last-stand', units: { side: 'north' } }] };
  const plugin = resolve(import.meta.dirname, '../../examples/last-stand.mjs');
  expect(talk(['general', '--plugin', plugin], [{ ...OPEN, scenario }])[0].reason).toBeUndefined();
});

test('2,000 malformed lines get 2,000 refusals', () => {
  const rng = new Rng(8);
  const replies = talk(
    ['random'],
    [OPEN, ...Array.from({ length: 2000 }, () => malformedMessage(rng)), { type: 'look' }],
  );
  expect(replies.map(({ ok }) => ok)).toEqual([true, ...Array(2000).fill(false), true]);
  expect(replies.filter(({ error }) => error === 'failed')).toEqual([]);
  expect(replies.at(-1).board).toEqual(replies[0].board);
});

test('an agent that cannot be loaded is reported at the start', () => {
  const { status, stderr } = runServe([resolve(import.meta.dirname, '../../examples/last-stand.mjs'), '--stdio']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot be loaded/)]);
});
