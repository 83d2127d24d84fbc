// What the page teaches: the meaning of each choice, the hint and the review.
import { describe, expect, test } from 'vitest';
import { reviewGame, searchAgent, tactician } from '../../agents/index.ts';
import { createGame, Rng, resample } from '../../env/index.ts';
import { loadConsul } from '../../models/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { hintOf } from '../../web/plan/sketch.ts';
import { Match } from '../../web/play/match.ts';
import { optionsOf } from '../../web/table/options.ts';
import { questionOf } from '../../web/words/decisions.ts';
import { disarmingMoves, meaningOf } from '../../web/words/meanings.ts';
import { linesOfPlan } from '../../web/words/plans.ts';
import { choices, heading, pick, resume, upload, usePage } from './player.ts';
import { attack, everyPrompt, scripted } from './prompts.ts';

const meaningsIn = (game) =>
  Object.fromEntries(optionsOf(game.view()).map((option) => [option.text, meaningOf(game.look(), option)]));

test('each answer to flags says how far the unit goes, and what a blocked retreat costs', () => {
  const game = scripted(
    { south: 'G7 HI', north: 'H7 WA+leader' },
    `${attack('G7', 'H7')}, stand`,
    'flag flag red red red',
  );
  expect(meaningsIn(game)).toEqual({
    'ignore 0': 'It must retreat 4 hexes. For lack of room it loses 3 blocks.',
    'ignore 1': 'It must retreat 2 hexes. For lack of room it loses 1 block.',
    'ignore 2': 'It holds its hex.',
  });
  game.step('ignore 1');
  expect(questionOf(game.look()).help).toContain('loses 1 block');
});

test('an advance says what follows it, and a move that forfeits the attack is known', () => {
  const advance = (south) =>
    meaningsIn(scripted({ south, north: 'E7 LI 1/1, F7 LI' }, `${attack('D7', 'E7')}, stand`, 'green red red red red'))
      .advance;
  expect(['D7 HI', 'D7 HI+leader', 'D7 MC'].map(advance)).toEqual([
    'It takes the hex, and stops there.',
    'It takes the hex, and may attack again.',
    'It takes the hex, and may go one further.',
  ]);
  const game = scripted({ south: 'A7 AX', north: 'I7 HI' }, 'card order-three-units-center, order A7, select A7');
  const disarming = disarmingMoves(game.look()).map((action) => game.describe(action));
  expect(disarming.sort()).toEqual(['A5', 'A9', 'B5', 'B8', 'C6', 'C7', 'C8'].map((hex) => `move ${hex}`));
});

describe('the hint', async () => {
  const planner = searchAgent({ model: await loadConsul(), simulations: 16 });

  test('answers every kind of prompt, and is the same whatever the hidden cards and dice', async () => {
    for (const [name, game] of await everyPrompt()) {
      const hint = hintOf(game.look(), planner);
      expect(game.legalActions(), name).toContain(hint.steps[0].action);
      expect(linesOfPlan(hint.steps).join()).toMatch(/^(?!.*(undefined|null))./);
      expect(hintOf(resample(game.look(), new Rng(7)).look(), planner)).toEqual(hint);
    }
  });

  test.each(['akragas', 'cannae'])('%s: one hint can be followed from the card to the first die', async (id) => {
    const game = createGame(await loadScenario(id), { seed: 1, askAlways: true });
    const verbs = new Set();
    for (const rng = new Rng(1); game.toAct && game.turn < 10; game.step(tactician.act(game.look(), rng))) {
      if (game.view().decision.name !== 'card') continue;
      const bot = {
        ready() {},
        hint: async () => hintOf(match.look, planner),
        act: () => new Promise(() => {}),
        stop() {},
      };
      const saved = { record: game.record(), side: game.toAct, opponent: 1 };
      const match = new Match(saved, bot, { changed() {}, save() {}, pace: () => 0 });
      await match.begin();
      await match.askHint();
      const seen = match.scene.events.length;
      while (match.hint) {
        const option = match.options.find(({ action }) => action === match.hinted);
        verbs.add(option.verb);
        match.choose(option);
        await new Promise(setImmediate);
      }
      const fresh = match.scene.events.slice(seen);
      expect(fresh.map(({ type }) => type).join()).toMatch(/attack|roll|turn/);
      match.close();
    }
    expect([...verbs]).toEqual(expect.arrayContaining(['card', 'order', 'move', 'attack']));
  });
});

describe('in Chromium', () => {
  const open = usePage();

  test('evading is explained where it is offered, and a hint draws its whole plan until the player leaves it', async () => {
    const { page, errors } = await open();
    await resume(page, scripted({ south: 'D7 HI', north: 'E7 MC' }, attack('D7', 'E7')).record(), 'north');
    expect(await page.locator('.explained', { hasText: 'Evade' }).textContent()).toMatch(
      /Only blue hits.*cannot battle back/,
    );

    // The last banner is one move and one attack away.
    const won = {
      south: 'C7 HI',
      north: 'E7 MI 1/1',
      banners: { south: 1 },
      cards: { south: ['order-two-units-center'] },
      command: { south: 1 },
    };
    await resume(page, scripted(won).record());
    await page.keyboard.press('h');
    await page.locator('.hint').waitFor();
    const lines = await page.locator('.hint li').allTextContents();
    expect(lines.join('. ')).toMatch(
      /^Play Order Two Units Center. Order C7. Move heavy infantry at C7 to (D[67]). Attack medium infantry at E7 with heavy infantry at \1$/,
    );
    const marks = () => page.locator('.plan > *').evaluateAll((all) => all.map((each) => each.getAttribute('class')));
    expect(await marks()).toEqual(['ring', 'march', 'blow']);
    await page.locator('.card.singled').click();
    await pick(page, 'order C7');
    await heading(page, 'Move');
    expect(await marks()).toEqual(['march', 'blow']);
    await choices(page, 'done').click();
    await heading(page, 'Nothing is left');
    expect(await marks()).toEqual([]);
    await page.keyboard.press('u');
    await expect.poll(marks).toEqual(['march', 'blow']);
    expect(errors).toEqual([]);
  });

  test('a review grades a planted blunder, draws the better plan, and splits the result as the library does', async () => {
    // South could take its last banner, and walks away. North then takes its own.
    const setUp = { south: 'D7 HI, A7 LI 1/1', north: 'E7 MI 1/1, B7 HI', banners: { south: 1, north: 1 } };
    const flight = 'card order-three-units-center, order D7, select D7, move D8';
    const game = scripted(setUp, `${flight}, ${attack('B7', 'A7')}, stand`, 'green green green green green');
    const record = game.record();
    const { luck, skill, turns } = reviewGame(record, await loadConsul());
    expect([game.result, turns[0].grade]).toEqual(['north', 'blunder']);

    const { page, errors } = await open();
    await upload(page, 'Replay a record', 'game.json', JSON.stringify(record));
    await page.getByText('Review the battle').click();
    await page.locator('.summary').waitFor();
    expect(await page.locator('.turns button').count()).toBe(2);
    for (const [name, south] of Object.entries({ Luck: luck, Skill: skill })) {
      const cells = await page.getByRole('row', { name }).locator('td').allTextContents();
      const figures = cells.map((text) => Number.parseInt(text.replace('−', '-'), 10) + 0);
      expect(figures).toEqual([Math.round(100 * south) + 0, Math.round(-100 * south) + 0]);
    }
    await page.getByRole('button', { name: 'Turn 1, south: a blunder' }).click();
    const [better, played] = await page.locator('.line').allTextContents();
    expect(played).toContain('Move heavy infantry at D7 to D8');
    expect(better).toMatch(/Order (\w+, )*(\w+ and )?D7/);
    const arrows = () =>
      page.locator('.plan .march polyline').evaluateAll((all) => all.map((each) => each.getAttribute('points')));
    const drawn = await arrows();
    expect(await page.locator('.plan .ring').count()).toBeGreaterThan(0);
    await page.getByLabel('Played', { exact: true }).click();
    await expect.poll(arrows).not.toEqual(drawn);
    expect(errors).toEqual([]);
  });
});
