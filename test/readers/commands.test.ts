import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acies, newFolder } from '../training/support.ts';

const ONE_PAIR = ['--games', '2', '--workers', '1'];

/** The large files are holes, which take no room. */
function folderWithFiles() {
  const folder = newFolder();
  mkdirSync(join(folder, 'run'));
  writeFileSync(join(folder, 'notes.txt'), 'precious');
  writeFileSync(join(folder, 'run/config.yaml'), 'steps: 5');
  writeFileSync(join(folder, 'endless.mjs'), "setInterval(() => process.stdout.write('x'.repeat(100_000)), 1);");
  for (const name of [
    'large.json',
    'run/checkpoint.bin',
    'run/metrics.jsonl',
    'run/index.html',
    'run/model.safetensors',
  ]) {
    writeFileSync(join(folder, name), '');
    truncateSync(join(folder, name), 2 ** 30);
  }
  return folder;
}

test.each([
  [['train', '--config', '/dev/zero'], 'larger than the limit of 64 KB'],
  [['train', '--resume', 'run'], 'not a checkpoint of acies'],
  [['train', '--resume', 'run', '--preset', 'general'], "cannot be used with option '--preset"],
  [['report', 'run'], 'metrics.jsonl cannot be read: it is larger than the limit of 256 MB'],
  [['export', 'run'], 'larger than the limit of 128 MB'],
  [['replay', 'large.json'], 'larger than the limit of 2 MB'],
  [['play', '--out', 'run'], 'not an earlier page'],
  [['validate', 'x'.repeat(400)], 'There is no battle or file'],
  [['show', 'akragas', '--svg', 'notes.txt'], 'not an earlier picture'],
  [['tournament', 'random', '--svg', 'notes.txt/ratings.svg', ...ONE_PAIR], 'notes.txt is not a folder'],
  [['tournament', 'random', 'tactician', '--games', '10000000'], 'at most 10000000 games in all, not 30000000'],
  [['eval', `cmd:"${process.execPath}" endless.mjs`, 'random', ...ONE_PAIR], 'longer than the limit of 1024 KB'],
])('bad input is refused, and nothing is lost: %#', (words, cause) => {
  const folder = folderWithFiles();
  const { status, stdout, stderr } = acies(folder, ...words);
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('precious');
});

test('a picture replaces an earlier one', () => {
  const folder = newFolder();
  for (const battle of ['akragas', 'zela']) acies(folder, 'show', battle, '--svg', 'map.svg');
  expect(readFileSync(join(folder, 'map.svg'), 'utf8')).toContain('Zela');
});

test("what a user's module prints, on any thread, stays out of --json", () => {
  const folder = newFolder();
  const noise = "console.log('noise'); process.stdout.write('noise'); export default () => 0;";
  writeFileSync(join(folder, 'lead.mjs'), noise);
  const settings = ['--set', 'lead=lead.mjs', 'finalGames=0'];
  const { stdout, stderr } = acies(folder, 'train', '--steps', '10', '--workers', '1', '--json', ...settings);
  expect(JSON.parse(stdout).steps).toBe(10);
  expect(stderr.match(/noise/g)).toHaveLength(4);
});
