import { expect, test } from 'vitest';
import { aggressor, createGuest } from '../../agents/index.ts';
import { makeScenario } from '../support/set-up.ts';

const move = (from, to) => ({ type: 'move', from, to });
const die = (face) => ({ type: 'dice', faces: [face] });
const TO_TRUMPETS = [move('C7', 'D7'), { type: 'choice', choice: 'direct' }];
const CARD = { type: 'card', card: 'order-three-units-center' };

/** The player's elephant is three hexes from the bot's foot. Gives the last answer, and where the elephant stands. */
async function after(rules, ...reports) {
  const scenario = makeScenario({ south: 'C7 EL', north: 'F7 HI', rules: rules.map((rule) => ({ rule })) });
  const guest = createGuest({ agent: aggressor });
  let answer = await guest.send({ type: 'open', scenario, bot: 'north', position: { hand: scenario.north.cards } });
  for (const report of reports) answer = await guest.send(report);
  return { ...answer, hex: (await guest.send({ type: 'look' })).board.units[0].hex };
}

test('a move that could have ended at the trumpets may go on after the die', async () => {
  const { hex, events } = await after(['tempers'], CARD, ...TO_TRUMPETS, die(4), move('D7', 'E7'));
  expect([hex, events]).toMatchObject(['E7', [{ type: 'move', from: 'D7', to: 'E7' }]]);
});

test('but no further than the whole move could, and not after a balk', async () => {
  expect(await after(['tempers'], CARD, ...TO_TRUMPETS, die(4), move('D7', 'D9'))).toMatchObject({
    ok: false,
    hex: 'D7',
  });
  expect(await after(['tempers'], CARD, ...TO_TRUMPETS, die(3), move('D7', 'E7'))).toMatchObject({
    ok: false,
    hex: 'D7',
  });
});

const CHARGE = ['tempers', 'compulsory-charge'];

test('a move that cannot end there waits for its rest, and tells of no hex beyond', async () => {
  const { hex, events, waiting } = await after(CHARGE, move('C7', 'D7'), die(4));
  expect([hex, events]).toMatchObject(['D7', [{ type: 'dice' }]]);
  expect(waiting).toMatchObject({ for: 'player', decision: 'move', hex: 'D7' });
  expect(waiting.options.map(({ to }) => to).sort()).toEqual(['E7', 'E8']);
  for (const option of waiting.options)
    expect((await after(CHARGE, move('C7', 'D7'), die(4), option)).hex).toBe(option.to);
});

test('it is over if the beast balks, whether it was reported whole or not', async () => {
  for (const report of [move('C7', 'D7'), { ...move('C7', 'E7'), path: ['D7', 'E7'] }])
    expect(await after(CHARGE, report, die(3))).toMatchObject({ hex: 'D7', waiting: { decision: 'card' } });
});
