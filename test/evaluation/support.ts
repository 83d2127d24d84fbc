import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { createPool } from '../../workers/pool.ts';
import { acies as aciesIn } from '../support/outside.ts';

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

export const acies = (...words) => aciesIn(folder(), ...words);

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
