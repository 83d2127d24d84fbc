import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CANDIDATE_LAYOUT, TACTICS_LAYOUT } from '../../../env/index.ts';

test.each([
  ['candidates', CANDIDATE_LAYOUT, { context: 0, row: 0 }],
  ['tactics', TACTICS_LAYOUT, { context: CANDIDATE_LAYOUT.contextSize, row: CANDIDATE_LAYOUT.rowSize }],
])('the manual lists every feature of %s at its index', (name, layout, inherited) => {
  const page = readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8');
  const lines = ['context', 'row'].flatMap((part) =>
    Object.entries(layout[part])
      .map(([feature, meaning], index) => `| ${index} | \`${feature}\` | ${meaning} |`)
      .slice(inherited[part]),
  );
  expect(page.replace(/ +/g, ' ').match(/^\| \d+ \|.*$/gm)).toEqual(lines);
});
