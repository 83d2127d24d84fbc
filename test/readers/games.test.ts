import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGuest, random } from '../../agents/index.ts';
import { createGame, drawSvg, InputError, parseRecord, Rng, replay, resample, restoreGame } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { BOTH, outcomesOf, withWrongBytes, withWrongPart } from './damage.ts';

function playOn(game, steps = 20) {
  const rng = new Rng(1);
  for (let step = 0; step < steps && game.toAct; step++) game.step(rng.pick(game.legalActions()));
  return game;
}
const use = (game) => drawSvg(playOn(game).view('south'));

const zama = await loadScenario('zama', { with: ['optional'] });
const game = playOn(createGame(zama, { seed: 1 }));

test('a record with a wrong part plays or is refused', async () => {
  expect(await outcomesOf(withWrongPart(game.record()), replay, { use })).toEqual(BOTH);
});

test('so does its text with wrong bytes', async () => {
  const texts = withWrongBytes(Buffer.from(JSON.stringify(game.record())));
  expect(await outcomesOf(texts, (bytes) => parseRecord(String(bytes), 'game.json'), { runs: 200 })).toEqual(BOTH);
});

test('a record is refused in few words, however much is wrong with it', () => {
  const record = game.record();
  expect(() => replay({ ...record, actions: new Array(10_000).fill('x') })).toThrow(/^[\s\S]{1,1000}$/);
  const deep = JSON.parse('['.repeat(50_000) + ']'.repeat(50_000));
  expect(() => replay({ ...record, scenario: { ...zama, deep } })).toThrow('nests deeper than 32 levels');
});

test('a saved game with wrong bytes is refused', async () => {
  const saved = Buffer.from(game.save());
  const damaged = withWrongBytes(saved).filter((bytes) => !bytes.equals(saved));
  expect(await outcomesOf(damaged, (bytes) => restoreGame(zama, bytes))).toEqual(['refused']);
});

test('a view with a wrong part gives a game that plays, or is refused', async () => {
  const read = (view) => resample(view, new Rng(1));
  expect(await outcomesOf(withWrongPart(game.view()), read, { use })).toEqual(BOTH);
});

test("a view is refused if any number of its position was changed, or if it is called the other side's", () => {
  const view = game.view('south');
  for (const [at, number] of view.position.entries())
    expect(() => resample({ ...view, position: view.position.with(at, number + 1) }, new Rng(1))).toThrow(InputError);
  expect(() => resample({ ...view, side: 'north' }, new Rng(1))).toThrow('does not belong to its scenario and side');
});

test('a view that says something else than its position is refused, but one that is sorted or annotated is not', () => {
  const view = game.view('south');
  const [unit, ...others] = view.units;
  const edits = {
    units: [{ ...unit, blocks: unit.blocks + 1 }, ...others],
    hand: view.hand.slice(1),
    banners: { south: 7, north: 7 },
    turn: 99,
  };
  for (const [key, value] of Object.entries(edits))
    expect(() => resample({ ...view, [key]: value }, new Rng(1))).toThrow(`The view's "${key}" has been edited`);
  const tidied = {
    ...view,
    hand: view.hand.toReversed(),
    units: [...others, { ...unit, sprite: 3 }],
    discards: undefined,
  };
  expect(resample(tidied, new Rng(1)).view('south')).toEqual(view);
});

test('a guest answers a game in which one message has a wrong part', async () => {
  const hand = ['line-command', 'rally', 'out-flanked', 'order-light-troops', 'double-time'];
  const open = { type: 'open', scenario: 'akragas', bot: 'north', seed: 1, position: { hand, active: 'south' } };
  const { position } = await createGuest().send(open);
  const reports = [
    { type: 'card', card: 'line-command' },
    { type: 'move', from: 'C7', to: 'D7', path: ['D7'], leader: false },
    { type: 'end' },
    { type: 'dice', faces: ['sword', 'flag'] },
    { type: 'draw', card: 'first-strike' },
    { type: 'undo' },
    { type: 'options' },
  ];
  const ownBattle = { ...open, scenario: await loadScenario('akragas'), with: ['outflanked'], position };
  const games = fc.oneof(
    withWrongPart(ownBattle).map((first) => [first, ...reports]),
    withWrongPart(reports).map((rest) => [open, rest].flat()),
  );
  const errors = new Set();
  async function play(messages) {
    const guest = createGuest({ agent: random });
    for (const message of messages) errors.add((await guest.send(message)).error);
  }
  expect(await outcomesOf(games, play, { runs: 200 })).toEqual(['read']);
  expect(errors).toEqual(new Set([undefined, 'malformed', 'impossible', 'no-game']));
});
