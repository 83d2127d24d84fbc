// Runs the examples in the README and docs/, page by page, in an empty folder where the package is installed.
import { exec } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';

const root = resolve(import.meta.dirname, '..');
const pages = ['README.md', ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => ({ page, text: readFileSync(join(root, page), 'utf8') }));

/** A block that begins with a comment holding only a file name is saved; a `js` block is run; so is each `$` line. */
function examplesOf(text) {
  return [...text.matchAll(/^```(\w+)\n([\s\S]*?)^```$/gm)].flatMap(([, language, code], place) => {
    const file = code.match(/^(?:#|\/\/) ([\w./-]+\.\w+)\n/)?.[1];
    if (file) return [{ file, code }];
    if (language === 'js') return [{ file: `example-${place}.mjs`, code, command: `node example-${place}.mjs` }];
    const lines = language === 'console' ? code.split('\n') : [];
    return lines.filter((line) => line.startsWith('$ acies')).map((line) => ({ command: line.slice(2) }));
  });
}

function installedFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'acies-docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(root, join(folder, 'node_modules/acies'));
  symlinkSync(join(root, 'node_modules/@tensorflow'), join(folder, 'node_modules/@tensorflow'));
  symlinkSync(join(root, 'dist/acies.js'), join(folder, 'node_modules/.bin/acies'));
  symlinkSync(join(root, 'examples'), join(folder, 'examples'));
  return folder;
}

describe('examples run as written', () => {
  test.each(pages.filter(({ text }) => examplesOf(text).some(({ command }) => command)))('$page', async ({ text }) => {
    const cwd = installedFolder();
    const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
    for (const { file, code, command } of examplesOf(text)) {
      if (file) writeFileSync(join(cwd, file), code);
      if (command) await expect(promisify(exec)(command, { cwd, env }), command).resolves.toBeDefined();
    }
  });
});

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('every link in $page leads to a file, and to a heading if it names one', ({ page, text }) => {
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, link, anchor]) => {
    const file = link ? join(root, dirname(page), link) : join(root, page);
    return !existsSync(file) || (anchor && !anchorsOf(readFileSync(file, 'utf8')).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
