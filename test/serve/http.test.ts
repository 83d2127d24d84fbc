import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadAgent } from '../../agents/index.ts';
import { Rng } from '../../env/index.ts';
import { createGuest, refusalSchema } from '../../guest/index.ts';
import { malformedMessage } from '../../scripts/bench/malformed.ts';
import { type Served, startServer } from '../../scripts/bench/served.ts';
import { Lobby } from '../../scripts/serve/lobby.ts';
import { HAND, OPEN, QUESTION, runServe, served } from './support.ts';

describe('with the default guards', () => {
  let server: Served;
  beforeAll(async () => {
    server = await startServer(['general']);
  });
  afterAll(async () => expect(await server.stop()).toBe(0));

  test('a game is opened, played, looked at and closed, on loopback', async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { status, reply } = await server.call('POST', '/games', OPEN);
    const path = `/games/${reply.game}`;
    const here = await createGuest({ agent: await loadAgent('general') }).send(OPEN);
    expect([status, reply]).toEqual([201, { ...here, game: reply.game }]);
    expect(await server.call('POST', path, { type: 'end' })).toMatchObject({ status: 422, reply: { ok: false } });
    expect((await server.call('GET', path)).reply.waiting).toEqual(reply.waiting);
    expect((await server.call('DELETE', path)).status).toBe(200);
    expect(await server.call('GET', path)).toMatchObject({ status: 404, reply: { error: 'no-game' } });
  });

  test('a question is answered as in the library, at any level, and its route is described', async () => {
    const { type: _type, ...body } = QUESTION;
    for (const [name, level] of [['general'], ['level6', 6]]) {
      const here = await createGuest({ agent: await loadAgent(name) }).send(QUESTION);
      expect(await server.call('POST', '/advise', { ...body, level })).toMatchObject({
        status: 200,
        reply: { ...here, ok: true },
      });
    }
    expect((await server.call('POST', '/advise', OPEN)).status).toBe(400);
    expect((await server.call('POST', '/advise', { ...body, decision: 'respond' })).status).toBe(422);
    const { paths, components } = (await server.call('GET', '/openapi.json')).reply;
    expect(paths['/advise'].post.operationId).toBe('advise');
    expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(['Advice', 'MomentInput', 'OptionInput']));
  });

  test('a game may ask for a level, or for inputs', async () => {
    const level = await createGuest({ agent: await loadAgent('level1') }).send(OPEN);
    expect((await server.call('POST', '/games', { ...OPEN, level: 1 })).reply.actions).toEqual(level.actions);
    expect((await server.call('POST', '/games', { ...OPEN, manual: true })).reply.waiting.for).toBe('action');
  });

  test.each([
    [{ origin: 'https://page.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'page.example' }, 403],
    [{ host: 'localhost.page.example' }, 403],
    [{ host: 'page.example@localhost' }, 403],
    [{ host: 'LOCALHOST:1' }, 201],
    [{ 'content-type': 'text/plain' }, 415],
  ])('the headers %j get %i', async (headers, status) => {
    const response = await server.call('POST', '/games', OPEN, headers);
    expect([response.status, response.reply.ok]).toEqual([status, status === 201]);
    expect(response.headers['access-control-allow-origin']).toBeUndefined();
  });

  test.each([
    [{ scenario: 'test/python/duel.yaml' }, 422],
    [{ scenario: { extends: 'test/python/duel.yaml' } }, 422],
    [{ agent: 'cmd:true' }, 400],
    [{ plugins: ['examples/last-stand.mjs'] }, 400],
  ])('a request names no file and no command: %j', async (part, status) => {
    expect((await server.call('POST', '/games', { ...OPEN, ...part })).status).toBe(status);
  });

  test('2,000 malformed requests are refused, and a game goes on as it was', async () => {
    const path = `/games/${(await server.call('POST', '/games', OPEN)).reply.game}`;
    const before = await server.call('GET', path);
    const rng = new Rng(7);
    const statuses = new Set();
    const pester = async () => {
      for (let sent = 0; sent < 100; sent++) {
        const to = rng.pick(['/games', '/games', path, path, '/games/%zz', '/games/none', '/']);
        const { status, reply } = await server.call('POST', to, malformedMessage(rng));
        refusalSchema.parse(reply);
        statuses.add(status);
      }
    };
    await Promise.all(Array.from({ length: 20 }, pester));
    expect(statuses).toEqual(new Set([400, 404, 422]));
    expect((await server.call('GET', path)).reply).toEqual(before.reply);
  });

  test('OpenAPI describes every route and report, and each reference resolves', async () => {
    const { reply: document } = await server.call('GET', '/openapi.json');
    const { schemas } = document.components;
    expect(Object.keys(document.paths['/games/{game}'])).toEqual(['post', 'get', 'delete']);
    expect(document.paths['/games'].post.requestBody.content['application/json'].schema.required).toContain('bot');
    expect(schemas.MessageInput.oneOf.map(({ properties }) => properties.type.const)).toContain('move');
    expect(schemas.HexInput.enum).toHaveLength(113);
    const named = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target);
    expect(new Set(named)).toEqual(new Set(Object.keys(schemas).map((name) => `#/components/schemas/${name}`)));
  });

  test('a port in use is bad input', () => {
    const { status, stderr } = runServe(['random', '--port', new URL(server.url).port]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot listen.*EADDRINUSE/)]);
  });
});

test.each([
  [['random', '--port', '0', '--host', '0.0.0.0'], /needs --token/],
  [['random', '--port', '0', '--allow-origin', '*'], /is not an origin/],
  [['random'], /--stdio, or --port/],
])('serve %j does not start', (words, reason) => {
  const { status, stderr } = runServe(words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(reason)]);
});

test('a token, allowed origins and hosts, and limits', async () => {
  const allowed = ['--allow-origin', 'https://Page.example/', '--allow-host', 'bot.example'];
  const { call } = await served('random', '--token', 'sesame', ...allowed, '--max-games', '1', '--max-body', '1');
  const [origin, authorization] = ['https://page.example', 'Bearer sesame'];
  const open = (headers, body = OPEN) => call('POST', '/games', body, headers);
  expect(await open({})).toMatchObject({ status: 401, reply: { error: 'denied' } });
  expect((await open({ authorization: 'Bearer sesamE' })).status).toBe(401);
  expect((await open({ authorization, origin: 'https://other.example' })).status).toBe(403);
  const preflight = await call('OPTIONS', '/games', undefined, { origin, 'access-control-request-method': 'POST' });
  expect(preflight).toMatchObject({ status: 204, headers: { 'access-control-allow-origin': origin } });
  expect((await open({ authorization }, { ...OPEN, scenario: { notes: 'x'.repeat(1024) } })).status).toBe(413);
  expect((await open({ authorization }, { ...OPEN, bot: 'east' })).status).toBe(400);
  const first = await open({ authorization, origin, host: 'bot.example' });
  expect(first).toMatchObject({ status: 201, headers: { 'access-control-allow-origin': origin } });
  expect(await open({ authorization })).toMatchObject({ status: 429, reply: { error: 'full' } });
  await call('DELETE', `/games/${first.reply.game}`, undefined, { authorization });
  expect((await open({ authorization })).status).toBe(201);
});

test('the game left longest gives way to a new one', async () => {
  const lobby = new Lobby({}, { maxGames: 2, idleMinutes: 0 });
  const isOpen = async (name) => (await lobby.send(name, { type: 'look' })).ok;
  for (const name of ['a', 'b']) await lobby.open(name, OPEN);
  await isOpen('a');
  await lobby.open('c', OPEN);
  expect(await Promise.all(['a', 'b', 'c'].map(isOpen))).toEqual([true, false, true]);
});

test('an agent that hangs holds up no other game, and is stopped', async () => {
  const { call } = await served(resolve(import.meta.dirname, 'moody.mjs'), '--think-ms', '1000');
  const hung = call('POST', '/games', {
    ...OPEN,
    bot: 'south',
    position: { hand: [...HAND, 'line-command'], active: 'south' },
  });
  const other = call('POST', '/games', OPEN);
  expect((await Promise.race([hung, other])).status).toBe(201);
  expect(await hung).toMatchObject({ status: 500, reply: { reason: expect.stringMatching(/no answer within/) } });
  expect((await call('POST', '/games', OPEN)).status).toBe(201);
});

test('a search that asks for ten minutes is cut to --think-ms', async () => {
  const { call } = await served('imperator:ms=600000', '--think-ms', '20');
  expect((await call('POST', '/games', OPEN)).status).toBe(201);
});
