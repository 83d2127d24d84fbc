// After a change to a public type, a rule, an event, a feature, a battle or the drawing, `npm run reference` writes these files again.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { drawSvg } from '../../env/index.ts';
import { BUILT_IN_IDS, loadScenario } from '../../scenarios/index.ts';
import { makeApiPage } from '../../scripts/reference/api-page.ts';
import { withRuleTexts } from '../../scripts/reference/battle-pages.ts';
import { makeEventsPage } from '../../scripts/reference/events-page.ts';
import { makeFeaturesPage } from '../../scripts/reference/features-page.ts';
import { makeJsonSchema } from '../../scripts/reference/json-schema.ts';
import { makeRulesPage } from '../../scripts/reference/rules-page.ts';

test('the API reference is current', () =>
  expect(makeApiPage(resolve('dist/types'))).toMatchFileSnapshot('../../docs/api.md'));

test('the page of special rules is current', () =>
  expect(makeRulesPage()).toMatchFileSnapshot('../../docs/special-rules.md'));

test('the page of events is current', () => expect(makeEventsPage()).toMatchFileSnapshot('../../docs/events.md'));

test('the page of features is current', () => expect(makeFeaturesPage()).toMatchFileSnapshot('../../docs/features.md'));

test('the JSON Schema is current', () =>
  expect(makeJsonSchema()).toMatchFileSnapshot('../../docs/scenario.schema.json'));

test.each(BUILT_IN_IDS)('the map of %s is current', async (id) => {
  await expect(drawSvg(await loadScenario(id, { with: ['optional'] }))).toMatchFileSnapshot(
    `../../docs/battles/${id}.svg`,
  );
});

test.each(BUILT_IN_IDS)('the page of %s tells its rules as players are told them', async (id) => {
  const page = withRuleTexts(readFileSync(`docs/battles/${id}.md`, 'utf8'), await loadScenario(id));
  await expect(page).toMatchFileSnapshot(`../../docs/battles/${id}.md`);
});
