// What a front end does when its game and the guest's part ways: veto, compare, correct, send again, and read a refusal.
import { deepStrictEqual, ok } from 'node:assert';
import { describe, expect, test } from 'vitest';
import { aggressor, loadAgent, tactician } from '../../agents/index.ts';
import { CARD_NAMES, createGame, FACE_NAMES, HEX_COUNT, hexName, Rng } from '../../env/index.ts';
import { answerSchema, createGuest } from '../../guest/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { attack, battle, card, choice, dice, END, move, table } from './table.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 1);
const CENTER = card('order-two-units-center');
const veto = (action) => ({ type: 'veto', action });
const BOT_FIRST = { hand: ['order-two-units-center', 'rally'], position: { active: 'north' } };

describe('a veto', () => {
  const wishes = [
    'card order-two-units-center',
    'order F6',
    'order F8',
    'move E6',
    'move E7',
    'attack D6',
    'attack D7',
  ];
  const begin = () => table(battle(['HI D6', 'HI D7'], ['HI F6', 'HI F8']), { ...BOT_FIRST, wishes });

  test('keeps what came before, and goes on with the next best', async () => {
    const { opened, say } = await begin();
    const place = opened.actions.indexOf('move E6');
    const answer = await say(veto('Move e6'));
    expect(answer.kept).toEqual({ actions: place - 1, events: opened.events.findIndex(({ type }) => type === 'move') });
    expect(answer.actions.slice(0, 2)).toEqual(['select F6', 'move E7']);
    expect(answer.events[0]).toMatchObject({ type: 'move', from: 'F6', to: 'E7' });
    expect((await say({ type: 'undo' })).waiting).toEqual(opened.waiting);
    expect(await say(veto(place))).toEqual(answer);
  });

  test('of the only target keeps that unit from attacking, and lasts for the turn', async () => {
    const { opened, say } = await table(battle(['LI E6', 'HI E9'], ['HI F6', 'HI F8']), {
      ...BOT_FIRST,
      hand: ['clash-of-shields', 'rally'],
      wishes: ['card clash-of-shields'],
    });
    expect(opened.actions.slice(-2)).toEqual(['select F6', 'attack E6']);
    expect((await say(veto('attack E6'))).actions).toEqual(['select F8', 'attack E9']);
    const after = await say(dice(...Array(7).fill('green')), choice('decline'));
    expect([after.actions, after.waiting.for]).toEqual([['done'], 'draw']);
  });

  test('is refused if the action is not there, not clear, or forced', async () => {
    const { reasonFor, opened, say } = await begin();
    expect(await reasonFor(veto('attack A1'))).toMatch(/no action "attack A1". Its actions are: card order-two/);
    expect(await reasonFor(veto('done'))).toMatch(/more than once. Give its place: 3 or \d/);
    expect(await reasonFor(veto(3))).toMatch(/no choice but "done"/);
    expect((await say({ type: 'look' })).waiting).toEqual(opened.waiting);
  });

  test.each(['tactician', 'general', 'consul:search=false', 'consul:simulations=8'])(
    'binds %s, hex after hex',
    async (name) => {
      const guest = createGuest({ agent: await loadAgent(name) });
      const scenario = battle(['LI D7'], ['HI G7']);
      const position = { hand: ['order-heavy-troops', 'order-heavy-troops'], active: 'north' };
      let answer = await guest.send({ type: 'open', scenario, bot: 'north', position });
      const vetoed = [];
      for (;;) {
        const action = answer.actions.find((text) => text.startsWith('move')) ?? answer.actions.lastIndexOf('done') - 1;
        const reply = await guest.send(veto(action));
        if (!reply.ok) break;
        if (typeof action === 'string') vetoed.push(action);
        answer = reply;
      }
      expect(vetoed.sort()).toEqual(['F6', 'F7', 'G6', 'G8', 'H6', 'H7'].map((hex) => `move ${hex}`));
    },
  );
});

describe('the board', () => {
  const ARMIES = battle(['HI D6 Scipio', 'LI C2'], ['MI E7', 'HI I7']);
  const edited = async (say, edit) => {
    const { units, leaders } = (await say({ type: 'look' })).board;
    const bare = ({ id: _id, tags: _tags, marks: _marks, ...piece }) => piece;
    const board = { units: units.map(bare), leaders: leaders.map(bare) };
    edit(board, (hex) => board.units.find((unit) => unit.hex === hex));
    return board;
  };
  const correct = async (say, edit) => ({ type: 'correct', board: await edited(say, edit) });

  test('is compared, and each difference is named', async () => {
    const { say } = await table(ARMIES);
    expect((await say({ type: 'compare', board: await edited(say, () => {}) })).differences).toEqual([]);
    const board = await edited(say, (whole, at) => {
      at('E7').blocks = 3;
      at('C2').hex = 'C3';
      delete at('I7').blocks;
      at('I7').marks = ['pilum'];
      Object.assign(whole, { leaders: [], banners: { south: 1, north: 0 } });
    });
    const before = await say({ type: 'look' });
    expect((await say({ type: 'compare', board })).differences.map(({ about, text }) => `${about}: ${text}`)).toEqual([
      'unit: On C3 the front end has light infantry of south, and the guest no unit.',
      'blocks: On E7 the front end has 3 blocks, and the guest 4.',
      'marks: On I7 the front end has the marks [pilum], and the guest the marks [].',
      'unit: On C2 the front end has no unit, and the guest light infantry of south.',
      'leader: On D6 the front end has no leader, and the guest Scipio of south.',
      'banners: For south the front end has 1 banner, and the guest 0.',
    ]);
    expect(await say({ type: 'look' })).toEqual(before);
  });

  test('is corrected in mid-turn, and the game goes on from it', async () => {
    const { say } = await table(ARMIES);
    await say(card('out-flanked'), move('C2', 'D2'));
    const answer = await say(await correct(say, (_, at) => Object.assign(at('D2'), { hex: 'E5', blocks: 2 })));
    expect(answer.differences).toHaveLength(2);
    // It is still the unit that has moved, and so it fires one die.
    expect((await say(attack('E5', 'E7'))).waiting).toMatchObject({ for: 'dice', count: 1, from: 'E5' });
  });

  test('is corrected while dice are awaited, which then strike the new board', async () => {
    const { say, reasonFor } = await table(ARMIES);
    await say(CENTER, attack('D6', 'E7'));
    expect(await reasonFor(await correct(say, (_, at) => Object.assign(at('E7'), { hex: 'E8' })))).toMatch(
      /E7 is part of the pending combat/,
    );
    await say(await correct(say, (_, at) => Object.assign(at('E7'), { blocks: 1 })));
    expect((await say(dice('blue', 'green', 'green', 'green', 'green'))).banners.south).toBe(1);
  });

  test('settles a retreat that our rules would not allow', async () => {
    const { say } = await table(battle(['HI D6'], ['MI E7', 'HI I7']), { wishes: ['battle back'] });
    await say(CENTER, attack('D6', 'E7'), dice(...Array(5).fill('green')), dice('flag', 'green', 'green', 'green'));
    const answer = await say(await correct(say, (_, at) => Object.assign(at('D6'), { hex: 'D4' })));
    expect(answer.waiting.decision).toBe('turn');
  });

  test('gives and takes back the banner of a unit, and can end the game', async () => {
    const { say } = await table(ARMIES);
    const whole = await edited(say, () => {});
    const without = await correct(say, (board) => board.units.pop());
    expect((await say(without)).banners).toEqual({ south: 1, north: 0 });
    expect((await say({ type: 'correct', board: whole })).banners).toEqual({ south: 0, north: 0 });
    expect((await say({ type: 'correct', board: { banners: { south: 0, north: 9 } } })).result).toBe('north');
    expect((await say({ type: 'undo' })).result).toBeNull();
  });
});

test.each(['akragas', 'zama-legion', 'cannae'])('%s goes on through any vetoes and corrections', async (id) => {
  for (let seed = 0; seed < GAMES; seed++) {
    const rng = new Rng(seed);
    const guest = createGuest({ agent: seed % 2 ? tactician : aggressor });
    const { hand } = createGame(await loadScenario(id, { with: 'optional' }), { seed }).view('north');
    let answer = await guest.send({ type: 'open', scenario: id, with: ['optional'], bot: 'north', position: { hand } });
    async function anyCorrection() {
      const { units, leaders } = (await guest.send({ type: 'look' })).board;
      const unit = units.find(({ hex }) => hex === answer.waiting.hex && rng.below(2)) ?? rng.pick(units);
      if (rng.below(6) === 0) units.splice(units.indexOf(unit), 1);
      else
        Object.assign(
          unit,
          rng.below(2) ? { hex: hexName(26 + rng.below(HEX_COUNT - 52)) } : { blocks: 1 + rng.below(4) },
        );
      return { type: 'correct', board: { units, leaders } };
    }
    async function anyMessage({ waiting, actions }) {
      if (rng.below(5) === 0) return anyCorrection();
      if (actions.length > 0 && rng.below(3) === 0) return veto(rng.below(actions.length));
      const roll = () => (waiting.sides ? 1 + rng.below(waiting.sides) : rng.pick(FACE_NAMES));
      if (waiting.for === 'dice') return dice(...Array.from({ length: waiting.count }, roll));
      if (waiting.for === 'draw') return { type: 'draw', card: rng.pick(CARD_NAMES) };
      return rng.pick(waiting.options ?? (await guest.send({ type: 'options' })).options);
    }
    const taken = new Set();
    for (let sent = 0; sent < 120 * Math.min(GAMES, 4) && answer.waiting; sent++) {
      const message = await anyMessage(answer);
      const reply = await guest.send(message);
      ok(reply.ok || reply.error === 'impossible', reply.reason);
      if (!reply.ok) continue;
      answer = answerSchema.parse(reply);
      taken.add(message.type);
      // What the bot or a rule did after the correction may have changed the board again.
      if (message.type === 'correct' && answer.events.length === 0 && answer.waiting?.for !== 'draw')
        deepStrictEqual((await guest.send({ ...message, type: 'compare' })).differences, []);
    }
    expect([...taken]).toEqual(expect.arrayContaining(['correct', 'veto', 'dice']));
  }
});

test('a numbered message is answered again, and a number out of order is refused', async () => {
  const { guest, say, reasonFor } = await table(battle(['HI D6'], ['MI E7', 'HI I7']), {
    seq: 0,
    wishes: ['battle back'],
  });
  await say({ ...CENTER, seq: 1 });
  expect(await reasonFor({ ...attack('D6', 'I7'), seq: 2 })).toMatch(/cannot attack I7/);
  const declared = await say({ ...attack('D6', 'E7'), seq: 2 });
  const roll = { ...dice('green', 'green', 'green', 'green', 'blue'), seq: 5 };
  const first = await guest.send(roll);
  const copy = structuredClone(first);
  first.events.length = 0;
  expect([await say(roll), await say({ ...attack('d6', 'e7'), seq: 2 })]).toEqual([copy, declared]);
  expect(await reasonFor({ ...END, seq: 5 })).toBe(
    'seq 5 was the number of another message. A new message needs a number above 5.',
  );
  expect(await reasonFor({ ...END, seq: 3 })).toMatch(/^seq 3 is too low/);
  await say({ type: 'undo', seq: 6 }, { type: 'undo', seq: 6 });
  expect((await say({ type: 'look' })).waiting).toEqual(declared.waiting);
});

describe('a refusal names the cause', () => {
  const FIELD = battle(['HI D6', 'LI C7', 'WA C9', 'LB B5'], ['MI E7', 'HI E10', 'HI F5'], {
    terrain: { lake: ['D5'] },
  });
  const FOUR = card('order-four-units-center');
  const FOUGHT = [FOUR, attack('D6', 'E7')];
  const FLAGGED = [...FOUGHT, dice(...Array(5).fill('green')), dice('flag', 'green', 'green', 'green')];
  // biome-ignore format: a table of what has been reported, the report, and the reason
  test.each([
    [FLAGGED, attack('C7', 'E7'), 'does not fit here: the piece on D6 must first retreat. Waiting for the player (retreat'],
    [FLAGGED, END, 'the piece on D6 must first retreat'],
    [FLAGGED, move('D6', 'B6'), 'cannot move to B6: its retreat cannot end there. It can move to C6.'],
    [FOUGHT, dice('red', 'red', 'red', 'red', 'red', 'red'), 'The attack roll is of 5 battle dice, and the report has 6.'],
    [FOUGHT, dice('red', 'red', 'red', 'red', 3), 'cannot show 3. It shows green, blue, red, helmet, flag, sword.'],
    [FOUGHT, dice('heavy'), 'Expected a face (green, blue, red, helmet, flag, sword) or the number on a die, not "heavy"'],
    [[], card('line comand'), 'The nearest is "line-command"'],
    [[FOUR], attack('C7', 'E10'), 'that is 4 hexes away, and its range is 2 hexes'],
    [[FOUR], attack('C7', 'D7'), 'no enemy stands there'],
    [[FOUR], attack('C9', 'E10'), 'it has no missiles'],
    [[FOUR, move('B5', 'C6')], attack('C6', 'E7'), 'it has no line of sight'],
    [[FOUR], move('D6', 'D8'), 'that is 2 hexes away, and it moves 1'],
    [[FOUR], move('D6', 'C7'), 'that hex is taken'],
    [[FOUR], move('D6', 'D5'), 'that hex is closed to it'],
    [[FOUR, move('C7', 'C8')], move('C8', 'C7'), 'it has moved already'],
    [[FOUR, move('C9', 'E9')], END, 'the unit on E9 has charged, and must attack'],
    [[card('clash-of-shields')], move('D6', 'C6'), 'its order allows no move'],
  ])('%#', async (before, report, reason) => {
    const { say, reasonFor } = await table(FIELD, { wishes: ['battle back'] });
    await say(...before);
    expect(await reasonFor(report)).toContain(reason);
  });
});
