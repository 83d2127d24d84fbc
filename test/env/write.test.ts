import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeNew, writeWhole } from '../../env/write.node.ts';
import { acies, aciesWithin, BIN, newFolder } from '../support/outside.ts';

test('a short write is an error, and leaves the earlier file whole', () => {
  const folder = newFolder();
  acies(folder, 'show', 'akragas', '--svg', 'map.svg');
  const before = readFileSync(join(folder, 'map.svg'));
  expect(aciesWithin(4096, folder, 'show', 'zela', '--svg', 'map.svg')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot be written to map.svg: .*too large/),
  });
  expect([readdirSync(folder), readFileSync(join(folder, 'map.svg'))]).toEqual([['map.svg'], before]);
});

test('a rename that is refused once, as on Windows, is tried again', () => {
  const folder = newFolder();
  const refuseOnce = `const fs = require('node:fs');
    for (const name of ['rename', 'renameSync']) {
      const real = fs[name];
      let calls = 0;
      fs[name] = (...given) => {
        if (calls++ > 0) return real(...given);
        console.log('refused');
        throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
      };
    }`;
  writeFileSync(join(folder, 'windows.cjs'), refuseOnce);
  const words = ['--require', './windows.cjs', BIN, 'show', 'zela', '--svg', 'map.svg'];
  expect(spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: 'refused\n',
  });
  expect(readFileSync(join(folder, 'map.svg'), 'utf8')).toContain('Zela');
});

test('a file keeps its permissions, and a link stays a link', () => {
  const folder = newFolder();
  const [file, link] = [join(folder, 'file'), join(folder, 'link')];
  writeFileSync(file, 'old');
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  writeWhole(link, 'new');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    'new',
    0o600,
    true,
  ]);
});

test('a new file never takes the place of another', () => {
  const file = join(newFolder(), 'file');
  expect([writeNew(file, 'first'), writeNew(file, 'second'), readFileSync(file, 'utf8')]).toEqual([
    true,
    false,
    'first',
  ]);
});

test.each([
  ['mine.svg', '<svg xmlns="http://www.w3.org/2000/svg"></svg>', ['show', 'akragas', '--svg', 'mine.svg']],
  ['elephants.svg', '<svg xmlns="http://www.w3.org/2000/svg"></svg>', ['elephants', '--games', '2']],
  ['weights.bin', 'mine', ['export', 'general', '--format', 'tfjs', '--out', '.']],
])("a user's own %s is not replaced", (name, contents, words) => {
  const folder = newFolder();
  writeFileSync(join(folder, name), contents);
  writeFileSync(join(folder, 'model.json'), '');
  expect(acies(folder, ...words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('already') });
  expect(readFileSync(join(folder, name), 'utf8')).toBe(contents);
});
