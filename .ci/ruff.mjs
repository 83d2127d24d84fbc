// Ruff's checks and formatter over every Python file, through its makers' WebAssembly build, which runs wherever Node
// does. The settings are those of python/pyproject.toml. `--write` formats the files.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const run = (program, ...words) => execFileSync(program, words, { encoding: 'utf8' }).trim();
const settings = run(
  process.env.PYTHON ?? 'python3',
  '-c',
  'import json, tomllib; print(json.dumps(tomllib.load(open("python/pyproject.toml", "rb"))["tool"]["ruff"]))',
);
const ruff = new Workspace(JSON.parse(settings), PositionEncoding.Utf32);
const files = run('git', 'ls-files', '--cached', '--others', '--exclude-standard', '*.py').split('\n');

const faults = files.flatMap((file) => {
  if (process.argv.includes('--write')) writeFileSync(file, ruff.format(readFileSync(file, 'utf8')));
  const text = readFileSync(file, 'utf8');
  return [
    ...ruff.check(text).map(({ start_location: { row }, code, message }) => `${file}:${row}: ${code} ${message}`),
    ...(ruff.format(text) === text ? [] : [`${file}: not formatted. Run: node .ci/ruff.mjs --write`]),
  ];
});
console.log([...faults, `ruff ${Workspace.version()}: ${files.length} files, ${faults.length} faults`].join('\n'));
process.exitCode = faults.length > 0 ? 1 : 0;
