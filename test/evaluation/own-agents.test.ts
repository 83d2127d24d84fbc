import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAgent } from '../../agents/index.ts';
import { ACTION_COUNT, CANDIDATE_LAYOUT, candidates, planes, Rng, replay } from '../../env/index.ts';
import { AgentFault, loadRecords, playMatch, playTournament } from '../../training/index.ts';
import { acies, file, folder, program, sharedPool } from './support.ts';

const pool = sharedPool();

/** Plays at random, but for what it does as north from turn 4 on. */
const moduleThat = (misdeed) =>
  file(
    'bot.mjs',
    `export default { name: 'Varro', act(view, rng) {
      const action = rng.pick(view.legalActions());
      if (view.side === 'north' && view.state.turn >= 4) { ${misdeed} }
      return action;
    } };`,
  );

const faultOf = (agent, options) =>
  playMatch(agent, 'random', { pool, games: 6, timeLimit: 1, ...options }).catch((error) => error);

describe('a module', () => {
  test.concurrent.each([
    ['throws', "throw new Error('no plan');", 'error', /no plan/],
    ['rejects', "return Promise.reject(new Error('no plan'));", 'error', /no plan/],
    [
      'throws in a callback',
      "setTimeout(() => { throw new Error('late'); }); return new Promise(() => {});",
      'error',
      /late/,
    ],
    ['exits', 'process.exit(3);', 'error', /exited with code 3/],
    ['loops for ever', 'for (;;);', 'timeout', /within 1 s/],
    ['never answers', 'return new Promise(() => {});', 'timeout', /within 1 s/],
    ['plays an illegal move', "return 'attack Z9';", 'illegal', /"attack Z9" is not a legal action/],
    ['returns nothing', 'return;', 'illegal', /undefined is not an action/],
  ])('that %s is reported with the game so far', async (_, misdeed, kind, message) => {
    const path = moduleThat(misdeed);
    const error = await faultOf(path, { games: 2 });
    expect(error).toBeInstanceOf(AgentFault);
    expect(error.message).toContain(`Varro (${path})`);
    expect(error.message).toMatch(message);
    const saved = JSON.parse(readFileSync(error.file, 'utf8'));
    expect(saved.fault).toMatchObject({ kind, game: 2, side: 'north' });
    const game = replay(saved);
    expect([game.toAct, game.turn >= 4]).toEqual(['north', true]);
  });

  test('fails again from its record, and the first fault is the one reported', async () => {
    const path = moduleThat("throw new Error('chose ' + action + ' at ' + rng.position);");
    const { record } = await faultOf(path);
    const { rng, message, game, stack } = record.fault;
    const agent = await loadAgent(path);
    expect(() => agent.act(replay(record).look(), new Rng(rng.seed, rng.position))).toThrow(message);
    expect([game, stack]).toEqual([2, expect.stringContaining('bot.mjs:3')]);
  });

  test('that exits as it loads is refused by name', async () => {
    expect((await faultOf(file('quits.mjs', 'process.exit(0);'))).message).toMatch(
      /quits.mjs cannot be loaded: it exited/,
    );
  });

  test("sees its own history, without the other side's draws", async () => {
    const check = `const draws = view.history().filter(({ type }) => type === 'draw');
      if (!draws.length || draws.some(({ side, card }) => (side === 'north') !== Boolean(card))) throw new Error('wrong');`;
    expect(await faultOf(moduleThat(check), { games: 2, maxTurns: 8 })).toMatchObject({ games: 2 });
  });

  test('prints to stderr, so that --json stays whole', () => {
    const chatty = moduleThat("console.log('thinking');");
    const { stdout, stderr } = acies('eval', chatty, 'random', '--games', '2', '--max-turns', '6', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ games: 2, score: 0.5, truncated: 2 });
    expect(stderr).toContain('thinking\n');
  });

  test('from the examples beats random', async () => {
    expect((await playMatch(resolve('examples/raider.mjs'), 'random', { pool, games: 20 })).low).toBeGreaterThan(0.5);
  });
});

describe('a program', () => {
  test.each(['json', 'base64'])('gets the view, the mask and both encodings as %s', async (arrays) => {
    const [log, record] = [file('requests.jsonl', ''), folder()];
    const onAct = `appendFileSync(${JSON.stringify(log)}, line + '\\n');
      process.stdout.write('\\r\\n' + JSON.stringify({ action: request.legal[0].text }) + '\\r\\n');`;
    const wants = ['view', 'history', 'mask', 'planes', 'candidates'];
    await playMatch(program(onAct, { wants, arrays }), 'random', { pool, games: 2, maxTurns: 2, record });

    const requests = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
    const unpack = (packed, Type) =>
      Array.from(
        new Type(arrays === 'json' ? packed : new Uint8Array(Buffer.from(packed, 'base64')).buffer),
        (x) => x + 0,
      );
    const encoded = (encoder, view) => {
      const batch = encoder.allocate(1);
      encoder.encode(view, batch, 0);
      return batch;
    };
    const plain = (array) => Array.from(array, (x) => x + 0);
    for (const [place, saved] of (await loadRecords(record)).entries()) {
      const game = replay(saved, { steps: 0 });
      for (const action of saved.actions) {
        if (game.toAct === ['south', 'north'][place]) {
          const request = requests.shift();
          const legal = game.legalActions();
          const { context, rows } = encoded(candidates, game.look());
          expect([request.view, request.history]).toEqual([game.view(), game.history(game.toAct)]);
          expect(unpack(request.mask, Uint8Array)).toEqual(
            Array.from({ length: ACTION_COUNT }, (_, each) => Number(legal.includes(each))),
          );
          expect(unpack(request.planes, Uint8Array)).toEqual(plain(encoded(planes, game.look()).data));
          expect(unpack(request.candidates.context, Float32Array)).toEqual(plain(context));
          expect(unpack(request.candidates.rows, Float32Array)).toEqual(
            plain(rows.subarray(0, legal.length * CANDIDATE_LAYOUT.rowSize)),
          );
          expect(action).toBe(legal[0]);
        }
        game.step(action);
      }
    }
    expect(requests).toEqual([]);
  });

  test.each([
    ['dies', 'process.exit(4);', 'error', /exit code 4/],
    ['writes a log line', "console.log('hmm');", 'error', /wrote "hmm", which is not JSON/],
    ['gives no action', 'say({ move: 1 });', 'error', /answered {"move":1}/],
    ['plays an illegal move', 'say({ action: 9999 });', 'illegal', /9999 is not an action/],
  ])('that %s is reported', async (_, onAct, kind, message) => {
    const { record } = await faultOf(program(onAct, { name: 'Paullus' }), { games: 2 });
    expect(record.fault).toMatchObject({ kind, agent: expect.stringMatching(/^Paullus \(cmd:/) });
    expect(record.fault.message).toMatch(message);
  });

  test('that hangs is reported and ended, in every worker', async () => {
    const log = file('pids', '');
    const { record } = await faultOf(program(`appendFileSync(${JSON.stringify(log)}, process.pid + ' '); for (;;);`));
    expect(record.fault).toMatchObject({ kind: 'timeout', game: 1 });
    const pids = readFileSync(log, 'utf8').trim().split(' ').map(Number);
    expect(pids.length).toBe(2);
    for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  const FIRST = 'const first = ({ legal, seed }) => legal[seed % legal.length].action;';
  const single = (name) => program(`${FIRST} say({ action: first(request) });`, { wants: [], name });
  const batched = (onBatch = '') =>
    program(`${FIRST} const actions = request.decisions.map(first); ${onBatch}; say({ actions });`, {
      wants: [],
      name: 'Paullus',
      batches: true,
    });
  const logSizes = (log) => batched(`appendFileSync(${JSON.stringify(log)}, actions.length + ' ')`);
  const sizesIn = (log) => readFileSync(log, 'utf8').trim().split(' ').map(Number);

  test('that takes batches gets 64 games at once, and plays the same games as one by one', async () => {
    const [log, records] = [file('sizes', ''), [folder(), folder()]];
    const options = { pool, games: 70, maxTurns: 2 };
    const together = await playMatch(logSizes(log), 'aggressor', { ...options, record: records[0] });
    await playMatch(single('Paullus'), 'aggressor', { ...options, record: records[1] });
    expect(Math.max(...sizesIn(log))).toBe(64);
    expect(await loadRecords(records[0])).toEqual(await loadRecords(records[1]));
    expect([together.a, together.played.agents[0].name]).toEqual(['Paullus', 'Paullus']);
  });

  test('gets one game at a time against a program that may remember its game', async () => {
    const log = file('sizes', '');
    await playMatch(logSizes(log), single(), { pool, games: 2, maxTurns: 2 });
    expect(new Set(sizesIn(log))).toEqual(new Set([1]));
  });

  test.each([
    ['an illegal move', 'if (actions.length === 4) actions[2] = 9999', { kind: 'illegal', game: 3 }],
    ['too few actions', 'actions.pop()', { kind: 'error', message: expect.stringMatching(/a list of 4/) }],
  ])('whose batch has %s is reported', async (_, misdeed, fault) => {
    const { record } = await faultOf(batched(misdeed), { games: 4 });
    expect(record.fault).toMatchObject(fault);
    expect(replay(record).toAct).toBe(record.fault.side);
  });

  test('goes by its own name in a tournament, with its command if the name is shared', async () => {
    const field = [single('twin'), single('twin'), batched()];
    const { ratings, anchor } = await playTournament(field, { pool, games: 2, maxTurns: 1, anchor: field[2] });
    expect(ratings.map(({ name }) => name).sort()).toEqual(
      ['Paullus', `twin (${field[0]})`, `twin (${field[1]})`].sort(),
    );
    expect(anchor).toBe('Paullus');
  });

  test('that asks for something unknown is told what there is', async () => {
    expect((await faultOf(program('', { wants: ['pixels'] }), { games: 2 })).message).toMatch(
      /hello is wrong.*planes/s,
    );
  });
});
