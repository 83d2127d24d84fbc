import { ok } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { aggressor, loadAgent, tactician } from '../../agents/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { turnedFor } from '../../env/state/actions.ts';
import { TOP } from '../../env/state/layout.ts';
import { adviceSchema, createGuest } from '../../guest/index.ts';
import { DECISIONS } from '../../guest/protocol/advice.ts';
import { BUILT_IN_IDS, generateScenario, loadScenario } from '../../scenarios/index.ts';
import { questionOf } from '../../scripts/bench/questions.ts';
import { bold } from '../support/policies.ts';
import { playAtClub } from './club.ts';
import { anyReport } from './junk.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 1);
const guestOf = async (name) => createGuest({ agent: await loadAgent(name) });
/** One for each way of estimating. */
const ESTIMATING = ['tactician', 'general', 'consul:search=false'];

async function ask(guest, question) {
  const advice = await guest.send(question);
  ok(advice.ok, `${advice.reason}\n${JSON.stringify({ ...question, scenario: undefined })}`);
  const { ranked } = advice;
  const indexes = ranked.map(({ index }) => index).sort((one, other) => one - other);
  ok(indexes.every((index, place) => index === place) && ranked.length === (question.options ?? ranked).length);
  ok(ranked.every(({ value }, place) => value <= (ranked[place - 1]?.value ?? 1) && value >= -1));
  return advice;
}

describe('a front end with house rules', () => {
  async function play(name, seed, lastTurn?) {
    const [guest, rng] = [await guestOf(name), new Rng(seed)];
    const firsts = [];
    const bot = async (question) => {
      const { ranked } = await ask(guest, question);
      expect(ranked.filter(({ note }) => note)).toEqual([]);
      firsts.push({ decision: question.decision, legal: ranked[0].legal });
      return ranked[0].index;
    };
    const anyhow = ({ options }) => rng.below(options.length);
    const [side, other] = seed % 2 ? ['south', 'north'] : ['north', 'south'];
    return { hasWon: (await playAtClub({ [side]: bot, [other]: anyhow }, seed, lastTurn)) === side, firsts };
  }

  test.each(ESTIMATING)('%s beats a random player there, and uses what only those rules allow', async (name) => {
    const games = [await play(name, 1, 200), await play(name, 2, 200)];
    expect(games.map(({ hasWon }) => hasWon)).toEqual([true, true]);
    const foreign = games.flatMap(({ firsts }) => firsts.filter(({ legal }) => !legal).map(({ decision }) => decision));
    expect(foreign).toEqual(expect.arrayContaining(['card', 'moves', 'retreat']));
  });

  const others = [
    'random',
    'aggressor',
    'search:simulations=8',
    'imperator:simulations=8',
    'level1',
    'consul:simulations=8',
  ];
  test.each(others)('%s plays there too', async (name) => {
    expect((await play(name, 3, 3)).firsts.length).toBeGreaterThan(5);
  });
});

/** Calls `visit` at the first decision of each kind in a game, and at one in `every` of the others. */
async function atDecisions(scenario, seed, every, seen, visit) {
  const game = createGame(scenario, { seed });
  const rng = new Rng(seed);
  while (game.toAct && game.turn < 60) {
    // Only the depth of the stack tells second moves from first ones.
    const name = `${game.state.step} ${game.state.cells[TOP]}`;
    const asked = (!seen.has(name) || rng.below(every) === 0) && questionOf(game);
    if (asked) await visit(asked, game, rng);
    seen.add(name);
    game.step(rng.below(3) ? aggressor.act(game.look(), rng) : bold(game, rng));
  }
}

test('at the decisions of real games, every option is legal and the first is what the agent would do', async () => {
  const guest = createGuest({ agent: tactician });
  const [seen, decisions] = [new Set(), new Set()];
  for (let seed = 0; seed < 4 * GAMES; seed++) {
    const scenario = await loadScenario(['akragas', 'bagradas', 'crimissos-river', 'ilipa'][seed % 4]);
    await atDecisions(scenario, seed, 25, seen, async ({ question, choices }, game, rng) => {
      const { ranked } = await ask(guest, question);
      const [first, second] = choices[ranked[0].index].map((choice) => turnedFor(game.state.chooser, choice));
      const where = `seed ${seed}, turn ${game.turn}, ${question.decision}`;
      ok(ranked.every(({ legal }) => legal) && first === tactician.act(game.look(), rng), where);
      const selected = game.clone();
      selected.state.askAlways = true;
      selected.step(first);
      ok(second === undefined || second === tactician.act(selected.look(), rng), where);
      decisions.add(question.decision);
    });
  }
  expect(DECISIONS.filter((decision) => !decisions.has(decision) && decision !== 'rally')).toEqual([]);
});

test('under any special rules, any option about pieces on the board is ranked', async () => {
  const guests = await Promise.all(ESTIMATING.map(guestOf));
  let asked = 0;
  for (let seed = 0; seed < 2 * GAMES; seed++) {
    const id = BUILT_IN_IDS.at(-1 - ((seed >> 1) % BUILT_IN_IDS.length));
    const scenario =
      seed % 2 ? generateScenario(seed, { rules: 'mixed' }) : await loadScenario(id, { with: 'optional' });
    await atDecisions(scenario, seed, 20, new Set(), async ({ question }, _game, rng) => {
      const hexes = [...question.position.units, ...question.position.leaders].map(({ hex }) => hex);
      const odd = Array.from({ length: 12 }, () => anyReport(rng, hexes))
        .filter(
          ({ type, to }) => ['card', 'order', 'rally', 'move', 'choice', 'end'].includes(type) || hexes.includes(to),
        )
        .map(({ path: _path, commander: _commander, leader: _leader, ...option }) => option);
      await ask(guests[asked++ % guests.length], { ...question, options: [...question.options, ...odd] });
    });
  }
  expect(asked).toBeGreaterThan(40);
});

/** Each unit is a side's first letter, a type, a hex and perhaps its blocks, as in "n HI F6 2". The bot is North. */
function question(pieces: string, decision, options, more = {}) {
  const units = pieces.split(', ').map((text) => {
    const [side, type, hex, blocks] = text.split(' ');
    return { side: side === 'n' ? 'north' : 'south', type, hex, ...(blocks && { blocks: Number(blocks) }) };
  });
  const position = { units, leaders: [], hand: ['rally', 'line-command'], banners: { south: 4, north: 4 }, ...more };
  return { type: 'advise', scenario: 'akragas', bot: 'north', position, decision, options };
}
const move = (from, to) => ({ type: 'move', from, to });
const attack = (from, to) => ({ type: 'attack', from, to });
const choice = (text) => ({ type: 'choice', choice: text });
const END = { type: 'end' };
const HEAVY = { card: 'order-heavy-troops' };

describe.each(ESTIMATING)('%s weighs what our rules forbid', (name) => {
  const BLOW = { combat: { from: 'E7', to: 'F7' } };
  const withBlocks = (blocks) => ({
    type: 'board',
    board: { units: question(`n HI F6, s HI B6, s AX C7 ${blocks}`).position.units, leaders: [] },
  });
  // biome-ignore format: a table of the question, with the best option last, and whether our rules allow that
  test.each([
    ['a long march to a winning attack', question('n HI F6, s HI A1, s AX C7 1', 'moves', [END, move('F6', 'E7'), move('F6', 'H6'), move('F6', 'D7')], HEAVY), false],
    ['a long march into a trap', question('n AX H6 1, n HI I1, s HI B6, s HI B7, s HI B8', 'moves', [move('H6', 'C7'), END]), true],
    ['a shot at a unit that is out of range', question('n LB G7, s HI A1, s AX B7 1', 'battles', [END, attack('G7', 'B7')]), false],
    ['an evasion by foot that would be killed', question('n AX F7 1, n HI I1, s HI E7', 'respond', [choice('stand'), move('F7', 'H7')], BLOW), false],
    ["the retreat of the enemy's unit", question('n LB G7, n HI G9, n MI G10, s AX E7 1, s HI A1', 'retreat', [move('E7', 'A7'), move('E7', 'F9')], { combat: { from: 'G7', to: 'E7' } }), false],
    ['a board', question('n HI F6, s HI B6, s AX C7 3', 'battles', [withBlocks(4), END, withBlocks(1)]), false],
  ])('%s', async (_title, asked, legal) => {
    const { ranked } = adviceSchema.parse(await ask(await guestOf(name), asked));
    expect(ranked[0]).toMatchObject({ index: asked.options.length - 1, legal });
    expect(ranked[0].value).toBeGreaterThan(ranked.at(-1).value);
  });

  test('the win chance follows the banners', async () => {
    const guest = await guestOf(name);
    const start = { type: 'advise', scenario: 'akragas', bot: 'north', decision: 'card' };
    const chanceAt = async (south, north) =>
      (await ask(guest, { ...start, position: { hand: ['rally', 'line-command'], banners: { south, north } } }))
        .winChance;
    const [behind, level, ahead] = [await chanceAt(4, 0), await chanceAt(2, 2), await chanceAt(0, 4)];
    expect([behind < level, level < ahead, behind < 0.5, ahead > 0.5]).toEqual([true, true, true, true]);
  });
});

describe('a question', () => {
  const guest = createGuest({ agent: tactician });
  const ARMIES = 'n HI F6, n MI F8, s HI B6, s AX E7';

  test('keeps an option that means nothing to us, last and with a note', async () => {
    const { ranked } = await ask(guest, question(ARMIES, 'moves', [choice('pray'), move('F6', 'F8'), END], HEAVY));
    expect(ranked.map(({ index, note }) => [index, note])).toEqual([
      [2, undefined],
      [0, expect.stringMatching(/"pray" means nothing/)],
      [1, expect.stringMatching(/no room on F8/)],
    ]);
  });

  test('with no options ranks those of our rules', async () => {
    const { ranked } = await ask(guest, question(ARMIES, 'order', undefined, HEAVY));
    expect(ranked.map(({ option }) => option)).toEqual([{ type: 'order', hex: 'F6' }, choice('done')]);
  });

  test('takes the unused dice of a Rally', async () => {
    const asked = question('n HI F6 2, n MI F7 1, s HI B6', 'rally', undefined, {
      card: 'rally',
      dice: ['red', 'green'],
    });
    asked.position.leaders.push({ side: 'north', hex: 'F6', name: 'Mago' });
    const { ranked } = await ask(guest, asked);
    expect(ranked.map(({ option }) => option)).toEqual([{ type: 'rally', hex: 'F6' }, choice('done')]);
  });

  test("without the agent's choice gets its next", async () => {
    const wishes = ['card rally', 'card out-flanked', 'card line-command'];
    const act = (view) => wishes.find((wish) => view.legalActions().some((action) => view.describe(action) === wish));
    const options = ['line-command', 'out-flanked'].map((card) => ({ type: 'card', card }));
    const { ranked } = await ask(createGuest({ agent: { name: 'wishful', act } }), question(ARMIES, 'card', options));
    expect(ranked[0].option.card).toBe('out-flanked');
  });

  test('may hold what only other rules lead to, even for an agent that looks ahead', async () => {
    const hand = Array(20).fill('rally');
    const more = { hand, discards: Array(200).fill('line-command'), banners: { south: 9, north: 0 } };
    const asked = question(
      'n HI E7 7, s HI B6',
      'card',
      [
        { type: 'card', card: 'double-time' },
        { type: 'card', card: 'rally' },
      ],
      more,
    );
    const deck = { rule: 'whole-deck', cards: { rally: 11 } };
    const scenario = { extends: 'akragas', terrain: { lake: ['E7'] }, moreRules: [deck] };
    for (const name of ['search:simulations=8', 'consul:simulations=1000'])
      await ask(await guestOf(name), { ...asked, scenario });
  });

  test('leaves an open game alone, and gets the same answer again', async () => {
    const sampling = await guestOf('level1');
    const hand = ['line-command', 'rally', 'out-flanked', 'order-light-troops', 'double-time'];
    await sampling.send({ type: 'open', scenario: 'akragas', bot: 'north', position: { hand } });
    const before = await sampling.send({ type: 'look' });
    const asked = { ...question(ARMIES, 'moves', [END, move('F6', 'E6'), move('F6', 'G6')], HEAVY), level: 2 };
    expect(await ask(sampling, asked)).toEqual(await ask(sampling, asked));
    expect(await sampling.send({ type: 'look' })).toEqual(before);
  });

  // biome-ignore format: a table
  test.each([
    [question(ARMIES, 'moves', [END, move('F7', 'E6')]), 'impossible', 'options.1: There is no piece on F7.'],
    [question(ARMIES, 'respond', [choice('stand')]), 'impossible', 'give the two hexes of the combat'],
    [question(ARMIES, 'respond', [choice('stand')], { combat: { from: 'F8', to: 'F6' } }), 'impossible', 'are of one side'],
    [question(ARMIES, 'respond', [END], { combat: { from: 'F6', to: 'E7' } }), 'impossible', 'the bot is the attacker'],
    [question(ARMIES, 'card', undefined, HEAVY), 'impossible', 'has one in play already'],
    [question(ARMIES, 'moves', [END], { active: 'south' }), 'impossible', 'falls in the turn of north'],
    [question('n EL F6, s HI B6', 'card'), 'impossible', 'EL of north on F6 is no piece of this battle'],
    [{ ...question(ARMIES, 'card'), level: 3 }, 'impossible', 'no levels'],
    [question(ARMIES, 'battle', [END]), 'malformed', 'The nearest is "battles"'],
    [question(ARMIES, 'card', []), 'malformed', 'options'],
  ])('is refused with its cause: %#', async (asked, error, reason) => {
    expect(await guest.send(asked)).toEqual({ ok: false, error, reason: expect.stringContaining(reason) });
  });
});
