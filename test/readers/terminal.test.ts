import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { acies, folderOf, SKIRMISH } from '../scenarios/support.ts';
import { BIN } from '../support/outside.ts';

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

test.each([
  ['2/2 games', 'eval random random --games 2'],
  ['against aggressor', 'train --steps 200 --set finalGames=0 --set curveGames=0'],
])('in a terminal, the bar with "%s" is drawn by real codes, and leaves line wrapping on', (text, command) => {
  const terminal = 'data:text/javascript,process.stderr.isTTY=true';
  const words = ['--import', terminal, BIN, ...command.split(' '), '--workers', '1'];
  const { stderr } = spawnSync(process.execPath, words, { cwd: folderOf({}), encoding: 'utf8' });
  expect(stderr).toContain(text);
  expect(stderr).toContain('\x1B[1G');
  expect(stderr).not.toContain('\\u001b');
  expect(stderr).not.toContain('\x1B[?7l');
});
