import { expect, test } from 'vitest';
import { acies, folderOf, SKIRMISH } from '../scenarios/support.ts';

/** Sets the window's title, clears the screen in the 8-bit form, and goes back over the line. */
const CODES = '\x1B]0;title\x07\x9B2J\rx';
const NAME = `a${CODES}`;
const FILES = {
  'battle.yaml': `id: ${JSON.stringify(NAME)}\n${SKIRMISH.replace('A skirmish', JSON.stringify(NAME))}`,
  'stray.mjs': `setTimeout(() => { throw new Error(${JSON.stringify(NAME)}); }); export default [];`,
};

test.each([
  ['a battle', 'validate', 'battle.yaml'],
  [
    'a battle and an agent',
    'eval',
    `random:name=${NAME}`,
    'random',
    '--scenario',
    'battle.yaml',
    'akragas',
    '--games',
    '4',
    '--workers',
    '1',
  ],
  ['a file', 'validate', `${NAME}.yaml`],
  ['an option', 'show', 'akragas', `--${NAME}`],
  ['an uncaught error', 'validate', 'battle.yaml', '--plugin', 'stray.mjs'],
])('escape codes in %s are spelled out', (_, ...words) => {
  const { stdout, stderr } = acies(folderOf(FILES), ...words);
  expect(stdout + stderr).toContain('a\\u001b]0;title\\u0007\\u009b2J');
  expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u);
});

test('JSON holds no escape code, and reads back to the same name', () => {
  const { stdout } = acies(folderOf(FILES), 'show', 'battle.yaml', '--json');
  expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(JSON.parse(stdout).name).toBe(NAME);
});
