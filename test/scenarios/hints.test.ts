import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkScenario, loadScenario } from '../../scenarios/index.ts';
import { folderOf } from './support.ts';

const unit = (keys) => `south: { units: [{ hex: C7, ${keys} }] }`;
const rule = (keys) => `rules: [{ ${keys} }]`;

test.each([
  [unit('type: HI, tag: old'), 'Did you mean "tags"? A piece has'],
  [unit('type: HI, leader: { name: Titus, tag: old }'), 'Did you mean "tags"? A piece has'],
  [rule('rule: outflanked, units: { tags: [old] }'), 'Did you mean "tag"? A piece has'],
  [rule('rule: outflanked, units: { except: { tags: old } }'), 'Did you mean "tag"? A piece has'],
  [rule('rule: outflanked, tags: old'), 'Put it in the selector: units: { tag: … }.'],
  [rule('rule: parry, side: south'), 'Put it in the selector: leaders: { side: … }.'],
  [rule('rule: objective-hexes, units: { side: south }, hex: E5'), 'Did you mean "hexes"?'],
  [unit('type: archers'), 'Did you mean "LB"?'],
  [unit('type: leader'), 'Give a unit "leader: NAME"'],
  ['terrain: { woods: E5 }', 'Did you mean "forest"?'],
  ['terrain: { hill: E1-E3 }', 'There are no ranges'],
])('%s is answered with: %s', (mistake, hint) => {
  const { problems } = checkScenario(`extends: akragas\n${mistake}`);
  expect(problems.map(({ suggestion }) => suggestion)).toContainEqual(expect.stringContaining(hint));
});

test.each([
  ['pass', 'Did you mean "pass.yaml"?'],
  ['rules.mjs', 'Name a plug-in with --plugin.'],
])('a battle named %s is answered with: %s', async (name, hint) => {
  const files = { 'mine.yaml': `extends: ${name}`, 'pass.yaml': 'extends: akragas', 'rules.mjs': 'export default []' };
  await expect(loadScenario(join(folderOf(files), 'mine.yaml'))).rejects.toThrow(hint);
});
