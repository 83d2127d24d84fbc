import { deepStrictEqual, ok } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { aggressor } from '../../agents/scripted/index.ts';
import { CARD_NAMES, deriveSeed, Rng, SIDE_NAMES, STANDARD_DECK } from '../../env/index.ts';
import { answerSchema, createGuest, refusalSchema } from '../../guest/index.ts';
import { BUILT_IN_IDS, generateScenario, loadScenario, parseScenario } from '../../scenarios/index.ts';
import { hasOptions, VARIED_IDS } from '../support/battles.ts';
import { bold } from '../support/policies.ts';
import { FrontEnd, legs } from './front-end.ts';
import { anyReport } from './junk.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 1);
const LAST_TURN = GAMES > 1 ? 200 : 20;

/** Sound enough to come to blows, and wild enough to do anything. */
const wild = (view, rng: Rng) => (rng.below(2) ? aggressor.act(view, rng) : bold(view, rng));
const playersPolicy = (game, rng) => (game.state.optionCount > 1 ? wild(game.look(), rng) : game.legalActions()[0]);

/** What a table shows. It leaves out orders that have not been used yet. */
function table({ units, leaders, position: _cells, scenario: _scenario, dice, ...rest }) {
  const piece = ({ id, hex, blocks, marks }) => ({ id, hex, blocks, marks });
  return { ...rest, dice, units: units.map(piece), leaders: leaders.map(piece) };
}

/** Plays a whole game against a guest. `beforeReport` may try anything that leaves the guest as it was. */
async function playGame(open, seed: number, beforeReport?) {
  const scenario = await (typeof open.scenario === 'string'
    ? loadScenario(open.scenario, open)
    : parseScenario(open.scenario));
  const bot = SIDE_NAMES[seed % 2];
  const front = new FrontEnd(scenario, deriveSeed(seed, scenario.name), bot, seed % 4 !== 1, playersPolicy);
  const { game } = front;
  const views = [];
  const act = (view, rng) => {
    views.push(view.toJSON());
    return wild(view, rng);
  };
  const guest = createGuest({ agent: { name: 'wild', act } });
  const opening = { type: 'open', ...open, bot, seed, position: { hand: game.view(bot).hand } };
  let answer = await guest.send(opening);
  const said = [];
  for (;;) {
    ok(answer.ok, `seed ${seed}, turn ${game.turn}: ${answer.reason}\n${said.slice(-12).join('\n')}`);
    for (const action of answer.actions) {
      if (game.state.optionCount > 1) {
        const [seen, real] = [views.shift(), game.view(bot)];
        if (!front.isCommanderUnknown) deepStrictEqual(table(seen), table(real));
        if (!front.isCommanderUnknown && real.active === bot) deepStrictEqual(seen.position, real.position);
      }
      game.step(action);
    }
    if (answer.result || answer.turn > LAST_TURN) break;
    const report = front.nextReport();
    said.push(JSON.stringify(report));
    await beforeReport?.({ guest, answer, report, opening });
    views.length = 0;
    answer = await guest.send(report);
  }
  if (answer.result) expect([answer.result, answer.banners]).toEqual([game.result, game.view(bot).banners]);
  return answer;
}

/** So few cards that the pile runs out, and hands become known, every few turns. */
const SMALL_DECK = [
  'first-strike',
  'counter-attack',
  'i-am-spartacus',
  'line-command',
  'leadership-any-section',
  'rally',
];
const cards = Object.fromEntries(
  CARD_NAMES.map((name) => [name, SMALL_DECK.includes(name) ? STANDARD_DECK[name] + 1 : 0]),
);
const battles = [
  ...VARIED_IDS.map((id) => ({ name: id, open: { scenario: id, with: ['optional'] } })),
  { name: 'a small deck', open: { scenario: { extends: 'zama', moreRules: [{ rule: 'deck', cards }] } } },
];

const seedsFrom = (first: number) => Array.from({ length: GAMES }, (_, game) => first + 101 * game);

test.each(['akragas', 'zama'])(
  '%s: a game in which every report is sent twice equals one in which it is sent once',
  async (scenario) => {
    let [twin, twinAnswer, seq, dice] = [undefined, undefined, 0, 0];
    const twice = async (message) => {
      const numbered = { ...message, seq: ++seq };
      const { seq: echoed, ...first } = await twin.send(numbered);
      deepStrictEqual(await twin.send(numbered), { ...first, seq });
      expect(echoed).toBe(seq);
      return first;
    };
    const last = await playGame({ scenario }, 2, async ({ answer, report, opening }) => {
      if (!twin) {
        twin = createGuest({ agent: { name: 'wild', act: wild } });
        twinAnswer = await twice(opening);
      }
      deepStrictEqual(twinAnswer, answer);
      dice += Number(report.type === 'dice');
      twinAnswer = await twice(report);
    });
    expect(twinAnswer).toEqual(last);
    expect(dice).toBeGreaterThan(10);
  },
);

describe('a guest sees what the real game would show it', () => {
  // The games further down cover the rest.
  const others = BUILT_IN_IDS.filter((id) => hasOptions(id) || !VARIED_IDS.includes(id));
  test.each(others)('%s, with no optional rule', async (scenario) => {
    for (const seed of seedsFrom(BUILT_IN_IDS.indexOf(scenario) + 1)) await playGame({ scenario }, seed);
  });

  test('generated battles, sent inline', async () => {
    for (let seed = 0; seed < 8 * GAMES; seed++) await playGame({ scenario: generateScenario(seed) }, seed);
  });
});

// These games make the same comparison as they go.
describe.each(battles)('$name', ({ name, open }) => {
  const seeds = seedsFrom(battles.findIndex((battle) => battle.name === name));

  test.each(seeds)('a guest reopened at any turn answers as the unbroken one does (%i)', async (seed) => {
    let [twin, twinAnswer, turn] = [undefined, undefined, 0];
    const last = await playGame(open, seed, async ({ guest, answer, report, opening }) => {
      if (twin) deepStrictEqual(twinAnswer, answer);
      if (answer.turn > turn) {
        turn = answer.turn;
        const { position, board } = JSON.parse(JSON.stringify(await guest.send({ type: 'look' })));
        twin = createGuest({ agent: { name: 'wild', act: wild } });
        const reopened = await twin.send({ ...opening, position });
        deepStrictEqual(reopened.events, answer.events.slice(-reopened.events.length));
        deepStrictEqual([reopened.waiting, reopened.board, reopened.position], [answer.waiting, board, position]);
      }
      twinAnswer = await twin.send(report);
    });
    expect(twinAnswer).toEqual(last);
  });

  test.each(seeds)('wrong reports are refused or taken back, and leave no trace (%i)', async (seed) => {
    const rng = new Rng(seed);
    const outcomes = new Set();
    await playGame(open, seed + 1, async ({ guest, answer, report }) => {
      answerSchema.parse(answer);
      if (rng.below(4) > 0) return;
      const before = await guest.send({ type: 'look' });
      const { options } = await guest.send({ type: 'options' });
      const { path: _path, commander: _commander, ...plain } = report;
      // The options list whole moves.
      if (['card', 'enter', 'move', 'attack', 'rally', 'end'].includes(report.type) && !legs.has(report))
        expect(options).toContainEqual(plain);
      const hexes = before.board.units.map(({ hex }) => hex);
      const possible = options.filter(({ card }) => !before.position.hand.includes(card));
      const listed = possible.length > 0 ? [rng.pick(possible)] : [];
      for (const tried of [...listed, anyReport(rng, hexes), anyReport(rng, hexes)]) {
        const reply = await guest.send(tried);
        ok(reply.ok || !listed.includes(tried), `${JSON.stringify(tried)} was listed. ${reply.reason}`);
        outcomes.add(reply.ok || refusalSchema.parse(reply).error);
        if (reply.ok) deepStrictEqual(await guest.send({ type: 'undo' }), before);
        else deepStrictEqual(reply.waiting, before.waiting);
      }
      deepStrictEqual(await guest.send({ type: 'look' }), before);
    });
    expect(outcomes).toEqual(new Set([true, 'impossible']));
  });
});
