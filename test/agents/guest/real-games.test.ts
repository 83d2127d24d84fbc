import { deepStrictEqual, ok } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { answerSchema, createGuest, refusalSchema } from '../../../agents/guest/index.ts';
import { aggressor } from '../../../agents/scripted/index.ts';
import { deriveSeed, Rng, SIDE_NAMES } from '../../../env/index.ts';
import { BUILT_IN_IDS, generateScenario, loadScenario } from '../../../scenarios/index.ts';
import { bold } from '../../support/policies.ts';
import { FrontEnd } from './front-end.ts';
import { anyReport } from './junk.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 2);
const LAST_TURN = 60;

/** Sound enough to come to blows, and wild enough to do anything. */
const wild = (view, rng: Rng) => (rng.below(2) ? aggressor.act(view, rng) : bold(view, rng));
const playersPolicy = (game, rng) => (game.state.optionCount > 1 ? wild(game.look(), rng) : game.legalActions()[0]);

/** What a table shows. It leaves out orders that have not been used yet. */
function table({ units, leaders, position: _cells, scenario: _scenario, dice, ...rest }) {
  const piece = ({ id, hex, blocks, marks }) => ({ id, hex, blocks, marks });
  return { ...rest, dice, units: units.map(piece), leaders: leaders.map(piece) };
}

/** Plays a whole game against a guest. `beforeReport` may try anything that leaves the guest as it was. */
async function playGame(scenario, open, seed: number, beforeReport?) {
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

const variants = BUILT_IN_IDS.flatMap((id) => [{ scenario: id }, { scenario: id, with: ['optional'] }]);

describe('a guest sees what the real game would show it', () => {
  test.each(variants)('$scenario with $with', async (open) => {
    const scenario = await loadScenario(open.scenario, open);
    for (let seed = 0; seed < GAMES; seed++) await playGame(scenario, open, seed + (open.with ? 2 : 0));
  });

  test('generated battles, sent inline', async () => {
    for (let seed = 0; seed < 10 * GAMES; seed++) {
      const scenario = generateScenario(seed);
      await playGame(scenario, { scenario }, seed);
    }
  });
});

describe.each(BUILT_IN_IDS)('%s', (id) => {
  const open = { scenario: id, with: ['optional'] };
  const seeds = Array.from({ length: GAMES >> 1 }, (_, game) => BUILT_IN_IDS.indexOf(id) + 101 * game);

  test.each(seeds)('a guest reopened at any turn answers as the unbroken one does (%i)', async (seed) => {
    let [twin, twinAnswer, turn] = [undefined, undefined, 0];
    const last = await playGame(
      await loadScenario(id, open),
      open,
      seed,
      async ({ guest, answer, report, opening }) => {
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
      },
    );
    expect(twinAnswer).toEqual(last);
  });

  test.each(seeds)('wrong reports are refused or taken back, and leave no trace (%i)', async (seed) => {
    const rng = new Rng(seed);
    const outcomes = new Set();
    await playGame(await loadScenario(id, open), open, seed, async ({ guest, answer, report }) => {
      answerSchema.parse(answer);
      if (rng.below(4) > 0) return;
      const before = await guest.send({ type: 'look' });
      const { options } = await guest.send({ type: 'options' });
      const { path: _path, commander: _commander, ...plain } = report;
      if (['card', 'move', 'attack', 'rally', 'end'].includes(report.type)) expect(options).toContainEqual(plain);
      const hexes = before.board.units.map(({ hex }) => hex);
      const listed = options.length > 0 ? [rng.pick(options)] : [];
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
