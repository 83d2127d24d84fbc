// A disk that fails costs neither the result nor a file of the user's.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { random } from '../../agents/index.ts';
import { playMatch } from '../../training/index.ts';
import { aciesWithin, BIN, newFolder } from '../support/outside.ts';

const BRIEF = { games: 4, maxTurns: 2 };
const EVAL = ['eval', 'random', 'random', '--games', '4', '--max-turns', '2', '--workers', '1', '--record'];

/** Plays at random, having first done something to the disk. */
function meddler(deed) {
  let isDone = false;
  return {
    name: 'meddler',
    act(view, rng) {
      if (!isDone) deed();
      isDone = true;
      return random.act(view, rng);
    },
  };
}

test('when a record is cut short, eval names the cause, prints the score and leaves no stump', () => {
  const cwd = newFolder();
  const { status, stdout, stderr } = aciesWithin(512, cwd, ...EVAL, 'games', '--json');
  expect(stderr).toMatch(/^error: Recording in games stopped after 0 games: EFBIG[^\n]*\n$/);
  expect([status, JSON.parse(stdout).games, readdirSync(join(cwd, 'games'))]).toEqual([1, 4, []]);
});

test('when its export is cut short, train still prints the scores', () => {
  const words = 'train --steps 64 --workers 1 --export --set width=8 maxTurns=2 finalGames=2'.split(' ');
  const { status, stdout, stderr } = aciesWithin(2 ** 18, newFolder(), ...words);
  expect(stderr).toMatch(/error: The export cannot be written .*EFBIG/);
  expect([status, stdout]).toEqual([2, expect.stringMatching(/against random +0\.500/)]);
});

test('a read-only disk is refused before any game', ({ skip }) => {
  const folder = newFolder();
  const script = 'mount -t tmpfs -o ro none "$0" && exec "$@"';
  const onReadOnlyDisk = (...command) =>
    spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, folder, ...command], { encoding: 'utf8' });
  skip(onReadOnlyDisk('true').status !== 0, 'This system does not let a test mount a disk of its own.');
  const { status, stderr } = onReadOnlyDisk(process.execPath, BIN, ...EVAL, folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Games cannot be recorded in .*EROFS[^\n]*\n$/)]);
});

test('the library throws the cause, or hands it over once and plays on', async () => {
  const record = join(newFolder(), 'games');
  const play = (options) =>
    playMatch(
      meddler(() => rmSync(record, { recursive: true })),
      'random',
      { ...BRIEF, record, ...options },
    );
  await expect(play({})).rejects.toThrow(/^Recording in .* stopped after 0 games: ENOENT/);
  const failures = [];
  expect(await play({ onRecordFailure: (failure) => failures.push(failure) })).toMatchObject({ games: 4 });
  expect(failures).toHaveLength(1);
});

test('a record does not replace a file that appears during the match', async () => {
  const record = newFolder();
  const theirs = join(record, 'game-2.json');
  const agent = meddler(() => writeFileSync(theirs, 'precious'));
  await expect(playMatch(agent, 'random', { ...BRIEF, record })).rejects.toThrow(/after 1 game: .* game-2.json/);
  expect(readFileSync(theirs, 'utf8')).toBe('precious');
});

test('a fault takes a free name', async () => {
  const record = newFolder();
  writeFileSync(join(record, 'fault.json'), 'precious');
  const rash = { name: 'rash', act: () => 'no such move' };
  for (const name of ['fault-2.json', 'fault-3.json']) {
    const fault = await playMatch(rash, 'random', { ...BRIEF, record }).catch((error) => error);
    expect([fault.file, JSON.parse(readFileSync(fault.file, 'utf8')).fault.agent]).toEqual([
      join(record, name),
      'rash',
    ]);
  }
  expect(readFileSync(join(record, 'fault.json'), 'utf8')).toBe('precious');
});

test('a fault that cannot be saved is still reported', async () => {
  const record = join(newFolder(), 'games');
  const agent = meddler(() => {
    rmSync(record, { recursive: true });
    throw new Error('Alea iacta');
  });
  await expect(playMatch(agent, 'random', { ...BRIEF, record })).rejects.toThrow(/Alea iacta.*not be saved: ENOENT/s);
});
