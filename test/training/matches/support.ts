import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { createPool } from '../../../training/pool.ts';

export const folder = () => mkdtempSync(join(tmpdir(), 'acies-'));

export function file(name, content) {
  const path = join(folder(), name);
  writeFileSync(path, content);
  return path;
}

/** One pool for a test file, since starting threads takes longer than its games. */
export function sharedPool(workers = 2) {
  const pool = createPool({ workers });
  afterAll(() => pool.close());
  return pool;
}

export function acies(...words) {
  return spawnSync(process.execPath, [resolve('dist/acies.js'), ...words], { encoding: 'utf8', cwd: folder() });
}

/** The name of a program that greets with `greeting` and runs `onAct` on each `request`. */
export function program(onAct, greeting = { wants: [] }) {
  const source = `
    import { createInterface } from 'node:readline';
    import { appendFileSync } from 'node:fs';
    const say = (reply) => console.log(JSON.stringify(reply));
    for await (const line of createInterface({ input: process.stdin })) {
      const request = JSON.parse(line);
      if (request.type === 'hello') say(${JSON.stringify(greeting)});
      else { ${onAct} }
    }`;
  return `cmd:"${process.execPath}" "${file('a program.mjs', source)}"`;
}
