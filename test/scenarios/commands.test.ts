import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_IDS, loadScenario } from '../../scenarios/index.ts';
import { acies, folderOf, SKIRMISH } from './support.ts';

test('scenarios lists the ids', () => {
  expect(JSON.parse(acies('.', 'scenarios', '--json').stdout).map(({ id }) => id)).toEqual(BUILT_IN_IDS);
});

test('validate exits with 0 or 2, and gives problems as text and as JSON', () => {
  const folder = folderOf({ 'good.yaml': SKIRMISH, 'bad.yaml': SKIRMISH.replace('tag: velites', 'type: LB') });
  expect(acies(folder, 'validate', 'good.yaml')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('is valid'),
  });
  const { status, stdout, stderr } = acies(folder, 'validate', 'bad.yaml', '--json');
  expect(status).toBe(2);
  expect(stderr).toContain('bad.yaml:15: ');
  expect(JSON.parse(stdout)).toMatchObject({ valid: false, problems: [{ line: 15 }] });
});

test('show prints a copy that loads to the same battle, and writes a picture', async () => {
  const folder = folderOf({});
  writeFileSync(
    join(folder, 'zama.yaml'),
    acies(folder, 'show', 'zama', '--with', 'lanes,ZAM-14', '--yaml', '--svg', 'zama.svg').stdout,
  );
  expect(await loadScenario(join(folder, 'zama.yaml'))).toEqual(await loadScenario('zama', { with: ['optional'] }));
  expect(readFileSync(join(folder, 'zama.svg'), 'utf8')).toBe(
    readFileSync('docs/battles/zama.svg', 'utf8').replace('<svg', '<svg data-generator="acies"'),
  );
});

test.each([
  ['show waterloo', 'no battle or file "waterloo"'],
  ['show zama --colour', "unknown option '--colour'"],
  ['show zama --plugin none.mjs', 'no plug-in file none.mjs'],
  ['show zama --svg zama.yaml', 'named like a scenario'],
  ['show all --yaml', 'one battle'],
  ['validate none.yaml', 'no file none.yaml'],
])('%s is bad input', (line, message) => {
  const { status, stdout, stderr } = acies(folderOf({}), ...line.split(' '));
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});
