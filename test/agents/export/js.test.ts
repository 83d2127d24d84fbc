import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { createGuest, DEFAULT_TEMPERATURE, exportJs, loadAgent, networkAgent } from '../../../agents/index.ts';
import { createGame, Rng, toView } from '../../../env/index.ts';
import { loadGeneral } from '../../../models/index.ts';
import { BUILT_IN_IDS, loadScenario } from '../../../scenarios/index.ts';
import { example, newFolder } from '../../training/support.ts';
import { importExport } from './support.ts';

const model = await loadGeneral();
const akragas = await loadScenario('akragas');

function opening(agent, length) {
  const [game, rng] = [createGame(akragas, { seed: 1 }), new Rng(1)];
  for (let step = 0; step < length; step++) game.step(agent.act(game.look(), rng));
  return game.record().actions;
}

test('in every battle an export plays the legal moves of its network, from either kind of view', async () => {
  const { default: opponent, info } = await importExport(model);
  const agent = networkAgent(model);
  expect(info.temperature).toBe(DEFAULT_TEMPERATURE);
  for (const id of BUILT_IN_IDS) {
    const game = createGame(await loadScenario(id), { seed: 1 });
    for (let step = 0; step < 50 && game.toAct; step++) {
      const view = step % 10 === 0 ? JSON.parse(JSON.stringify(game.view())) : game.look();
      const action = opponent.act(view, new Rng(step));
      expect(opponent.judge(view)).toEqual(agent.judge(game.look()));
      expect(action).toBe(agent.act(game.look(), new Rng(step)));
      game.step(action);
    }
  }
});

test('an export refuses what it cannot answer', async () => {
  const { default: opponent, createOpponent } = await importExport(model);
  const game = createGame(akragas);
  expect(() => opponent.act(game.view('north'))).toThrow('north has no decision to make');
  expect(() => opponent.act({ ...game.view(), environment: 0 })).toThrow('environment 0');
  for (const notView of [undefined, null, 'view', {}]) expect(() => opponent.act(notView)).toThrow('not a view');
  expect(() => createOpponent({ level: 9 })).toThrow('A level is');
  expect(() => createOpponent({ level: 6 })).toThrow('plans with a value model');
  expect(() => createOpponent({ levle: 3 })).toThrow('no option "levle"');
});

test('an export given no stream samples from its own seed', async () => {
  const { createOpponent } = await importExport(model, { temperature: 100 });
  const view = createGame(akragas, { seed: 1 }).view();
  const moves = (seed) => {
    const opponent = createOpponent({ seed });
    return Array.from({ length: 20 }, () => opponent.act(view));
  };
  expect(moves(1)).toEqual(moves(1));
  expect(moves(1)).not.toEqual(moves(2));
});

test('levels and search play as they do in the library, and replace the strength that was exported', async () => {
  const { default: opponent, createOpponent } = await importExport(model, { level: 1 });
  const pairs = [
    [opponent, 'level1'],
    [createOpponent({ seed: 3 }), 'level1'],
    [createOpponent({ level: 3 }), 'level3'],
    [createOpponent({ temperature: 0 }), 'general:temperature=0'],
    [createOpponent({ simulations: 16 }), 'imperator:simulations=16'],
  ];
  for (const [exported, name] of pairs) expect(opening(exported, 40)).toEqual(opening(await loadAgent(name), 40));
  expect(opening(opponent, 40)).not.toEqual(opening(createOpponent({ level: 4 }), 40));
});

test("an export's guest answers as the library's does, at a level and in a manual game", async () => {
  const exported = await importExport(model, { level: 1 });
  const { hand } = createGame(akragas, { seed: 1 }).view(akragas.first);
  for (const terms of [{}, { level: 4 }, { manual: true }]) {
    const guests = [exported.createGuest(), createGuest({ agent: await loadAgent('level1'), model })];
    const open = { type: 'open', scenario: 'akragas', bot: akragas.first, position: { hand }, ...terms };
    for (const [message, ok] of [
      [open, true],
      [{ type: 'look', seq: 1 }, true],
      [
        { type: 'advise', scenario: 'akragas', bot: 'north', position: { hand }, decision: 'card', level: terms.level },
        true,
      ],
      [{ type: 'conquer' }, false],
    ]) {
      const [found, expected] = await Promise.all(guests.map((guest) => guest.send(message)));
      expect(found).toEqual({ ...expected, ok });
    }
  }
});

test('an export needs no import and no Node API, and its name stays text', async () => {
  const name = "</script>'`\n";
  const source = await exportJs(model, { name });
  expect(source).not.toMatch(/<\/script|^import\b|\bimport\(|\brequire\(/m);
  const script = source.replace(/^export default /m, '').replace(/^export /gm, '');
  const opponent = runInNewContext(script, { atob, TextDecoder });
  const game = createGame(akragas);
  expect(opponent.name).toBe(name);
  expect(game.legalActions()).toContain(opponent.act(game.view()));
});

test('a plug-in goes into the export with what it imports, and the whole stays under 1 MB plus weights', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'words.mjs'), `export const runtime = await Promise.resolve('</script>');`);
  writeFileSync(
    join(folder, 'mood.mjs'),
    `import { runtime } from './words.mjs';
     export default ({ z }) => ({ name: 'mood', summary: runtime, parameters: { mood: z.enum(['calm']) }, apply() {} });`,
  );
  const plugins = [example('last-stand.mjs'), join(folder, 'mood.mjs')];
  const source = await exportJs(model, { plugins });
  expect(source).not.toMatch(/<\/script|^import\b|\bimport\(|\brequire\(/m);
  expect(source).not.toContain(folder);
  expect(Buffer.byteLength(source) - model.weights.byteLength * (4 / 3)).toBeLessThan(1e6);

  const { default: opponent, parseScenario } = await importExport(model, { plugins });
  expect(() => parseScenario('extends: akragas\nrules: [{ rule: mood, mood: wild }]')).toThrow('calm');
  const game = createGame(parseScenario('extends: akragas\nrules: [last-stand, { rule: mood, mood: calm }]'));
  const decisions = new Set();
  while (game.toAct) {
    decisions.add(game.view().decision.name);
    game.step(opponent.act(game.view()));
  }
  expect(decisions).toContain('brace');

  const { default: without } = await importExport(model);
  expect(() => without.act(createGame(game.scenario).view())).toThrow('last-stand');
});

test("an export's game looks ahead, and its opponent reports its search if it searches", async () => {
  const { createOpponent, createGame: exportedGame } = await importExport(model);
  const game = exportedGame(akragas, { seed: 1 }).fork(2);
  const searching = createOpponent({ simulations: 8 });
  const agent = await loadAgent('imperator:simulations=8');
  expect(searching.analyse(game.view(), new Rng(1))).toEqual(agent.analyse?.(toView(game.view()), new Rng(1)));
  expect(createOpponent().analyse).toBeUndefined();
  for (const rng = new Rng(1); !game.roll; ) game.stepUntilRoll(rng.pick(game.legalActions()));
  const [outcome] = game.outcomes();
  game.takeOutcome(outcome);
  expect(game.history('south')).toContainEqual(expect.objectContaining({ type: 'roll', faces: outcome.dice }));
});
