import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf } from '../../agents/outside/lines.node.ts';
import { parseAction, parseGreeting, requestMaker } from '../../agents/outside/protocol.node.ts';
import { createGame, InputError, messageOf, Rng } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { frameReader, jsonFrame, KIND, MAX_REQUEST_BYTES, PROTOCOL } from '../../scripts/bridge/frames.ts';
import { Host } from '../../scripts/bridge/host.ts';
import { answerFrame } from '../../scripts/bridge/serve.ts';
import { encode } from '../../workers/bytes.ts';
import { readInboxMessage, readReply } from '../../workers/redis/wire.ts';
import { BOTH, outcomesOf, withWrongBytes, withWrongPart } from './damage.ts';

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

function inChunks(bytes, size) {
  return Readable.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size)),
  );
}

test('lines are the same however the input is cut up', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\r', '\n', '\uFEFF'), maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (given, size) => {
    const lines = given.split('\n').map((line) => (Buffer.byteLength(line) > 8 ? undefined : line.trim()));
    expect(await all(linesOf(inChunks(Buffer.from(given), size), 8))).toEqual(lines.filter((line) => line !== ''));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a program's reply with a wrong part is read, or the fault is named", async () => {
  const view = createGame(await loadScenario('akragas')).look();
  // The referee turns these into the agent's fault.
  const named = (read) => (reply) => {
    try {
      return read(reply ?? null);
    } catch (error) {
      throw /^(it answered|its answer to hello)/.test(messageOf(error)) ? new InputError() : error;
    }
  };
  const greetings = withWrongPart({ name: 'bot', wants: ['mask', 'history'], arrays: 'base64' });
  const use = (greeting) => JSON.stringify(requestMaker(greeting)(view, new Rng(1)));
  expect(await outcomesOf(greetings, named(parseGreeting), { use, runs: 200 })).toEqual(BOTH);
  expect(await outcomesOf(withWrongPart({ action: 3, note: 'x' }), named(parseAction), { runs: 200 })).toEqual(BOTH);
});

const frame = (kind, body) => Buffer.concat([Buffer.from(Uint32Array.of(kind, body.length).buffer), body]);
const request = (value) => frame(KIND.json, jsonFrame(value ?? null).parts[0]);
const call = (name, fields) => ({ protocol: PROTOCOL, call: name, id: 0, ...fields });
const OPEN = call('open', {
  into: 0,
  folder: process.cwd(),
  scenario: ['akragas'],
  with_rules: [],
  without_rules: [],
  plugins: [],
  num_envs: 2,
  encoding: 'candidates',
  features: null,
  opponent: 'random',
  side: null,
  max_turns: 5,
  max_episode_steps: 9,
  hide_forced_moves: true,
  autoreset: 'same-step',
  seed: 1,
  worker: 0,
  workers: 1,
});
const RESET = call('reset', { seed: [1, null], only: [true, true] });
const CALLS = [
  RESET,
  call('observe', { slot: 1, side: 'north' }),
  call('look', { slot: 1, side: 'north', form: 'svg' }),
  call('legal', { slot: 0 }),
  call('game', { slot: 0, into: 1 }),
  call('move', { id: 1, move: { call: 'fork', seed: 1 } }),
];

async function answersTo(chunks) {
  const [host, frames, answers] = [new Host(), [], []];
  const read = frameReader((kind, body) => frames.push([kind, body]));
  for (const chunk of chunks) read(chunk);
  for (const [kind, body] of frames) answers.push(await answerFrame(host, kind, body));
  return answers.filter(Boolean).map(({ kind, parts }) => ({ kind, text: kind >= KIND.badInput && String(parts[0]) }));
}

test('the bridge answers wrong frames as bad input, never as its own failure', async () => {
  const step = frame(KIND.arrays, Buffer.from(Float64Array.of(0, 1, 2).buffer));
  const sessions = fc.oneof(
    withWrongPart([OPEN, ...CALLS]).map((values) => Buffer.concat([...[values].flat().map(request), step])),
    withWrongBytes(Buffer.concat([request(OPEN), request(RESET), step])),
    fc.uint8Array().map((body) => Buffer.concat([request(OPEN), request(RESET), frame(KIND.arrays, body)])),
  );
  const kinds = new Set();
  function use(answers) {
    expect(answers.filter(({ kind }) => kind === KIND.failure)).toEqual([]);
    for (const { kind } of answers) kinds.add(kind);
  }
  await outcomesOf(sessions, async (bytes) => answersTo(await all(inChunks(bytes, 100))), { use, runs: 200 });
  expect(kinds).toEqual(new Set([KIND.json, KIND.arrays, KIND.badInput]));
});

test('the bridge refuses a frame past the limit, and reads the next', async () => {
  const header = Buffer.from(Uint32Array.of(KIND.json, MAX_REQUEST_BYTES + 2 ** 20).buffer);
  const body = new Array(MAX_REQUEST_BYTES / 2 ** 20 + 1).fill(Buffer.alloc(2 ** 20));
  expect(await answersTo([header, ...body, request(OPEN)])).toEqual([
    { kind: KIND.badInput, text: '"The request is larger than the limit of 256 MB."' },
    { kind: KIND.json, text: false },
  ]);
});

const key = (name) => `acies:run:1:${name}`;

test("a worker takes from Redis only whole envelopes, for a run's own keys", () => {
  const parcel = { producer: key('task:0'), index: 0, lastUse: true };
  const envelope = { task: key('task:1'), weights: [key('weights:1')], replyTo: key('replies'), parcel };
  const text = (value) => Buffer.from(JSON.stringify(value ?? null));
  expect(readInboxMessage(text(envelope))).toEqual(envelope);
  expect(readInboxMessage(text({ ...envelope, replyTo: 'orders' }))).toBeUndefined();
  const property = fc.property(fc.oneof(withWrongPart(envelope).map(text), withWrongBytes(text(envelope))), (bytes) => {
    const message = readInboxMessage(bytes);
    return (
      !message || [message.task, message.replyTo, ...message.weights].every((name) => name.startsWith('acies:run:'))
    );
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a run takes from Redis only whole replies', () => {
  const reply = { result: { gradient: Float32Array.of(1) }, parcels: [true], task: key('task:1'), worker: 'a' };
  expect(readReply(encode(reply))).toEqual(reply);
  const property = fc.property(fc.oneof(withWrongPart(reply).map(encode), withWrongBytes(encode(reply))), (bytes) => {
    const read = readReply(bytes);
    return !read || ('result' in read && Array.isArray(read.parcels) && typeof read.worker === 'string');
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
