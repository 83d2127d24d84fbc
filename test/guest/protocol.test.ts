import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aggressor, random } from '../../agents/scripted/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { createGuest, refusalSchema } from '../../guest/index.ts';
import { makeModel } from '../../models/index.ts';
import { loadScenario, parseScenario } from '../../scenarios/index.ts';
import { malformedMessage } from '../../scripts/bench/malformed.ts';
import { attack, battle, card, choice, dice, END, move, table } from './table.ts';

describe('orders are inferred', () => {
  test('a section card covers only so many units, and only in its section', async () => {
    const { say, reasonFor } = await table(battle(['HI C6', 'HI C7', 'HI C8', 'HI C1'], ['HI I7']));
    await say(card('order-two-units-center'), move('C6', 'D6'));
    expect(await reasonFor(move('C1', 'D1'))).toBe('The card order-two-units-center cannot order C1 as well as D6.');
    await say(move('C7', 'D7'));
    expect(await reasonFor(move('C8', 'D8'))).toMatch(/cannot order C8 as well as D6, D7/);
    expect(await reasonFor(move('D6', 'E6'))).toBe('The piece on D6 cannot move to E6: it has moved already.');
  });

  test('units that stand still may link those that move, as far as the card has orders', async () => {
    const line = ['C3', 'C4', 'C5', 'C6', 'C7', 'C8', 'C10'].map((hex) => `HI ${hex}`);
    const { say, reasonFor } = await table(battle(line, ['HI I7']));
    await say(card('double-time'), move('C3', 'D3'), move('C6', 'D6'));
    expect(await reasonFor(move('C7', 'D7'))).toMatch(/cannot order C7/);
    await say({ type: 'undo' }, { type: 'undo' }, { type: 'undo' });
    await say(card('line-command'), move('C3', 'D3'), move('C8', 'D8'));
    expect(await reasonFor(move('C10', 'D10'))).toMatch(/cannot order C10/);
  });

  test('a reported order counts against the card', async () => {
    const { say, reasonFor } = await table(battle(['HI C6', 'HI C7', 'HI C8'], ['HI I7']));
    await say(card('order-two-units-center'), { type: 'order', hex: 'C6' }, { type: 'order', hex: 'C7' });
    expect(await reasonFor(move('C8', 'D8'))).toMatch(/cannot order C8/);
    await say(move('C7', 'D7'));
  });

  test('no move follows an attack', async () => {
    const { say, reasonFor } = await table(battle(['LI C6', 'HI C8'], ['HI E6']));
    await say(card('order-two-units-center'), attack('C6', 'E6'), dice('green', 'green'));
    expect(await reasonFor(move('C8', 'D8'))).toBe(
      'The piece on C8 cannot move to D8: the moves ended with the first attack.',
    );
  });

  test.each([
    ['C4', ['left']],
    ['C6', ['center']],
    [undefined, []],
  ])('with the commander on %s, a Counter Attack is tied to %j', async (commander, sections) => {
    const scenario = battle(['HI C4 Cato', 'HI C5', 'HI C6 Nero'], ['HI I7']);
    const { say } = await table(scenario);
    await say(card('leadership-any-section', { commander }), move('C5', 'D5'), END);
    expect((await say({ type: 'look' })).position.lastCardSections).toEqual(sections);
  });

  test('a move by a force held back shows that the card released it', async () => {
    const rules = [{ rule: 'held-back', pieces: { hex: 'C1' }, cards: 'out-flanked' }];
    const { say } = await table(battle(['HI C1', 'HI C7'], ['HI I7'], { rules }));
    const { events } = await say(card('out-flanked'), move('C1', 'E1'));
    expect(events).toMatchObject([{ what: 'release' }, { type: 'move', to: 'E1' }]);
  });
});

describe('a close combat', () => {
  const clash = battle(['HI D6'], ['HI E7', 'HI I1']);
  const supported = battle(['HI D6 Cato'], ['HI E7'], { first: 'north' });
  const attacking = { hand: ['clash-of-shields', 'rally'], wishes: ['card clash-of-shields', 'decline'] };

  test('waits for each roll, and makes none up', async () => {
    const { say, reasonFor } = await table(clash);
    const declared = await say(card('order-two-units-center'), attack('D6', 'E7'));
    expect(declared.waiting).toMatchObject({ for: 'dice', count: 5, purpose: 'attack', from: 'D6', hex: 'E7' });
    expect(declared.events.map(({ type }) => type)).toEqual(['attack', 'response']);
    expect(await reasonFor(dice('red'))).toBe('The attack roll is of 5 battle dice, and the report has 1.');
    expect(await reasonFor(END)).toMatch(/does not fit here. Waiting for 5 battle dice/);
    const rolled = await say(dice('red', 'sword', 'blue', 'blue', 'green'));
    expect(rolled.events[1]).toMatchObject({ type: 'loss', side: 'north', hex: 'E7', blocks: 2 });
    expect([rolled.actions, rolled.waiting.purpose]).toEqual([['battle back'], 'battle-back']);
  });

  test('a bot that stands looks the same with First Strike in its hand and without', async () => {
    const seen = [];
    for (const held of ['first-strike', 'rally']) {
      const { say } = await table(clash, { hand: [held, 'line-command'], wishes: ['stand'] });
      seen.push(await say(card('order-two-units-center'), attack('D6', 'E7')));
    }
    expect(seen[0]).toEqual(seen[1]);
  });

  test("the player's options do not give away the bot's hand, though a card that it holds is refused", async () => {
    const seen = [];
    for (const held of ['first-strike', 'darken-the-sky']) {
      const hand = ['clash-of-shields', held];
      const defending = await table(supported, { ...attacking, hand });
      const moving = await table(clash, { hand });
      seen.push([defending.opened.waiting, await moving.say({ type: 'options' })]);
      for (const report of [card(held), choice(`card ${held}`)])
        expect(await moving.reasonFor(report)).toMatch(/cannot hold/);
    }
    expect(seen[0]).toEqual(seen[1]);
  });

  test('the player may strike first only while that card is out of sight', async () => {
    const unseen = await table(supported, attacking);
    expect(unseen.opened.waiting.options).toEqual([choice('stand'), card('first-strike')]);
    expect((await unseen.say(card('First Strike'))).waiting).toMatchObject({ purpose: 'first-strike', from: 'D6' });
    const spent = await table(supported, { ...attacking, position: { discards: ['first-strike'] } });
    expect(await spent.reasonFor(card('first-strike'))).toMatch(/cannot hold first-strike/);
  });

  test.each([
    ['C6', 1],
    ['B6', 0],
  ])('a retreat to %s shows that %i of two flags were ignored', async (to, ignored) => {
    const { say } = await table(supported, attacking);
    const flagged = await say(dice('flag', 'flag', 'blue', 'blue', 'blue', 'blue', 'blue'));
    expect(flagged.waiting.options).toEqual([choice('ignore 0'), choice('ignore 1')]);
    expect((await say(move('D6', to))).events[0]).toMatchObject({ type: 'flags', rolled: 2, ignored });
  });
});

describe('paths', () => {
  const forked = battle(['LC C6'], ['HI I7'], {
    rules: [{ rule: 'objective-hexes', units: { side: 'south' }, hexes: 'D6' }],
  });

  test('the path tells ways apart, and without one the guest asks', async () => {
    const { say } = await table(forked);
    await say(card('order-two-units-center'));
    expect((await say(move('C6', 'E6', { path: ['D6', 'E6'] }))).banners.south).toBe(1);
    expect((await say({ type: 'undo' }, move('C6', 'E6', { path: ['D5', 'E6'] }))).banners.south).toBe(0);
    expect((await say({ type: 'undo' }, move('C6', 'E6'))).waiting.options).toContainEqual(choice('via D6'));
    expect((await say(choice('via D6'))).banners.south).toBe(1);
  });

  test.each([[['E6']], [['D5', 'E5']], [['C5', 'C4', 'D4', 'E5', 'E6']]])('%j is no path', async (path) => {
    const { say, reasonFor } = await table(forked);
    await say(card('order-two-units-center'));
    expect(await reasonFor(move('C6', 'E6', { path }))).toMatch(/cannot reach E6 by/);
  });
});

test('cards that are all in sight can be neither played nor drawn', async () => {
  const { say, reasonFor } = await table(battle(['HI C6'], ['HI I7']), { wishes: ['card counter-attack', 'done'] });
  expect(await reasonFor(card('rally'))).toMatch(/cannot hold rally/);
  expect((await say(card('order-four-units-left'), END)).waiting.for).toBe('draw');
  expect(await reasonFor({ type: 'draw', card: 'order-four-units-left' })).toMatch(/No order-four-units-left can be/);
});

describe('positions', () => {
  const unit = (type, hex, more = {}) => ({ side: 'south', type, hex, ...more });
  const foe = { side: 'north', type: 'LS', hex: 'I7' };
  const hand = [...Array(4).fill('order-light-troops'), ...Array(3).fill('order-medium-troops')];
  const cannae = (position, more = {}) =>
    table('cannae', { hand, position: { turns: { south: 0, north: 1 }, ...position }, ...more });
  const pieces = (...units) => ({ units: [foe, ...units], leaders: [] });

  test('pieces are known by type, and what is left out is as at set-up', async () => {
    const { opened } = await cannae(pieces(unit('HI', 'e7', { blocks: 2 }), unit('HI', 'B7')));
    expect(opened.board.units).toMatchObject([{ hex: 'B7', blocks: 4 }, { hex: 'E7', blocks: 2 }, { hex: 'I7' }]);
    expect(opened.position).toMatchObject({ active: 'south', playerHand: { known: ['line-command', 'line-command'] } });
    expect(opened.waiting.options).toEqual([card('line-command')]);
  });

  test.each([
    [pieces(unit('EL', 'E7')), /is no piece of this battle/],
    [pieces(unit('HI', 'E5'), unit('HI', 'E6'), unit('HI', 'E7')), /one too many/],
    [pieces(unit('HI', 'I7')), /no room/],
    [pieces(unit('HI', 'E7', { blocks: 5 })), /more blocks/],
    [pieces(unit('HI', 'E7', { marks: ['sleepy'] })), /cannot be marked "sleepy"/],
    [{ ...pieces(unit('HI', 'E7')), leaders: [{ side: 'south', hex: 'E7' }] }, /needs a name/],
    [pieces(), /already over/],
    [{ units: [foe] }, /together/],
    [{ discards: ['order-light-troops'] }, /more "order-light-troops" cards than the 4/],
    [{ hand: ['rally'] }, /holds 7 cards/],
    [{ counters: [{ name: 'cavalry-sweep uses', value: 3 }] }, /goes up to 2/],
    [{ lastCard: 'counter-attack' }, /acted as/],
    [{ format: 2 }, /position.format/],
  ])('%j is refused', async (position, reason) => {
    expect((await cannae(position)).opened.reason).toMatch(reason);
  });

  test.each(['package.json', '../battles/cannae.yaml', { extends: 'scenarios/battles/cannae.yaml' }])(
    'the scenario %j is never read from a file',
    async (scenario) => {
      expect((await table(scenario)).opened).toMatchObject({
        reason: expect.stringMatching(/no battle|Only a built-in battle/),
      });
    },
  );
});

test("a manual game gives the inputs of the guest's model, and takes the action", async () => {
  const game = createGame(await loadScenario('akragas'), { seed: 3 });
  const guest = createGuest({ model: makeModel({ encoding: 'tactics' }) });
  const position = { hand: game.view().hand };
  const { waiting } = await guest.send({ type: 'open', scenario: 'akragas', bot: game.toAct, position });
  expect(waiting).toMatchObject({ inputs: { encoding: 'tactics' }, legal: game.view().legal });
  expect((await guest.send({ type: 'act', action: 0 })).error).toBe('impossible');
  expect((await guest.send({ type: 'act', action: waiting.legal[1].action })).actions[0]).toBe(waiting.legal[1].text);
});

test('an agent that fails changes nothing, and messages are taken in order', async () => {
  let isBroken = true;
  const act = async (view, rng) => (isBroken ? 'surrender' : aggressor.act(view, rng));
  const guest = createGuest({ agent: { name: 'moody', act } });
  const open = { type: 'open', scenario: parseScenario(battle(['HI C6'], ['HI I7'])), bot: 'north' };
  const messages = [END, { ...open, position: { hand: ['rally', 'line-command'] } }, card('out-flanked'), END];
  const replies = await Promise.all(messages.map((message) => guest.send(message)));
  expect(replies.map(({ error }) => error)).toEqual(['no-game', undefined, undefined, 'failed']);
  isBroken = false;
  expect((await guest.send(END)).events.map(({ type }) => type).slice(0, 3)).toEqual(['draw', 'turn', 'card']);
});

describe('no message makes a guest throw', () => {
  test('malformed ones are refused', async () => {
    const guest = createGuest({ agent: random });
    const rng = new Rng(1);
    for (let sent = 0; sent < 300; sent++) {
      const message = await new Response(malformedMessage(rng)).json().catch(() => undefined);
      refusalSchema.parse(await guest.send(message));
    }
  });

  test('nor does a position with any one value changed', async () => {
    const guest = createGuest({ agent: random });
    const { hand } = createGame(await loadScenario('zama-legion')).view('north');
    const open = { type: 'open', scenario: 'zama-legion', with: ['optional'], bot: 'north', position: { hand } };
    const { position } = await guest.send(open);
    const text = JSON.stringify(position);
    const values = [...text.matchAll(/(?<=[:[,])("[^"]*"|\d+|\[\])(?!:)/g)];
    const others = fc.oneof(
      fc.constantFrom(...values.map(([value]) => value), '["panicked"]'),
      fc.json({ maxDepth: 1 }),
    );
    const outcomes = new Set();
    const property = fc.asyncProperty(fc.constantFrom(...values), others, async ({ 0: value, index }, other) => {
      const changed = JSON.parse(text.slice(0, index) + other + text.slice(index + value.length));
      const reply = await guest.send({ ...open, position: changed });
      outcomes.add(reply.ok || reply.error);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
    expect(outcomes).toEqual(new Set([true, 'malformed', 'impossible']));
  });
});

test('events name a card by its title, and their verbs agree with the piece', async () => {
  const { say } = await table(battle(['WA C6', 'EL C7'], ['HI I7']));
  const texts = async (report) => (await say(report)).events.map(({ text }) => text);
  expect(await texts(card('order-two-units-center'))).toContain('Rome plays Order Two Units Center.');
  expect(await texts(move('C6', 'D6'))).toContain("Rome's warriors on C6 move to D6.");
  expect(await texts(move('C7', 'D7'))).toContain("Rome's elephant on C7 moves to D7.");
});

describe('the rules of the later battles', () => {
  const enter = (unit, hex, more = {}) => ({ type: 'enter', unit, hex, ...more });
  const hand = ['rally', 'counter-attack', 'line-command', 'double-time', 'out-flanked'];
  const trebbia = () => table('trebbia', { bot: 'south', hand, position: { turns: { south: 2, north: 1 } } });

  test('an entry shows that the ambush was called, and which unit goes first', async () => {
    const { say, reasonFor } = await trebbia();
    await say(card('inspired-left-leadership'));
    expect(await reasonFor(enter('WA', 'A2'))).toContain('It can on A13, A12, A11, A10, A9');
    expect(await reasonFor(enter('HI', 'A9'))).toContain('These are: MC, WA');
    const { events } = await say(enter('WA', 'A12', { leader: true }));
    expect(events.filter(({ type }) => type === 'entered')).toMatchObject([
      { hex: 'A12', unit: 'WA', blocks: 4 },
      { hex: 'A12', name: 'Mago', leader: true },
    ]);
    expect(await reasonFor(enter('MC', 'A9', { leader: true }))).toContain('No leader is waiting');
    expect(await reasonFor(END)).toContain('does not fit here');
    const answer = await say(move('A12', 'B11'), enter('MC', 'A9'), enter('WA', 'A12'), attack('B11', 'C12'));
    expect(answer.events).toContainEqual(expect.objectContaining({ type: 'attack', from: 'B11' }));
  });

  test("a position's pieces tell whether the force has come", async () => {
    const { position } = (await trebbia()).opened;
    const { counters, ...bare } = position;
    const leaders = [...position.leaders, { side: 'north', hex: 'E1', name: 'Mago' }];
    const openedWith = async (given) => (await table('trebbia', { bot: 'south', position: given })).opened;
    expect((await openedWith(bare)).position.counters).toMatchObject([{ value: 1 }]);
    expect((await openedWith({ ...bare, leaders })).position.counters).toMatchObject([{ value: 0 }]);
    expect((await openedWith({ ...bare, leaders, counters })).reason).toContain('must be 0');
  });

  test('and its turns and banners tell the size of a hand', async () => {
    const opened = async (battle, position) => (await table(battle, { bot: 'south', hand, position })).opened;
    expect((await opened('lake-trasimenus', { turns: { south: 1, north: 1 } })).reason).toContain('holds 3 cards');
    const banners = { south: 3, north: 0 };
    expect((await opened('second-beneventum', { banners })).reason).toContain('holds 6 cards');
    const counters = [{ name: 'promise-of-freedom cards', value: 0 }];
    expect((await opened('second-beneventum', { banners, counters })).reason).toContain('at least 2');
  });

  test('a unit leaves by a hex of its exit', async () => {
    const rules = [{ rule: 'exit-hexes', units: { side: 'south' }, hexes: ['I5'] }];
    const { say, reasonFor } = await table(battle(['MC H4 Scipio', 'HI A1'], ['HI I13'], { rules }));
    await say(card('order-medium-troops'));
    expect(await reasonFor(move('H4', 'off', { path: ['I4', 'off'] }))).toContain('It can by I5, off');
    const { events, banners } = await say(move('H4', 'off'));
    expect(events.filter(({ type }) => type === 'left')).toMatchObject([{ hex: 'I5' }, { hex: 'I5', leader: true }]);
    expect(banners).toEqual({ south: 1, north: 0 });
  });
});
