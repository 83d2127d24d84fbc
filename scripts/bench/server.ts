// `acies serve general` on loopback. The clients share this machine with it.
import { setTimeout as sleep } from 'node:timers/promises';
import { loadAgent } from '../../agents/open.node.ts';
import { CARD_NAMES } from '../../env/board/cards.ts';
import { FACE_NAMES } from '../../env/board/faces.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { Failure } from '../../env/errors.ts';
import { createGame } from '../../env/game/game.ts';
import type { Agent } from '../../env/game/view.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import { type Answer, createGuest, type Message, type Report } from '../../guest/index.ts';
import type { Benchmark, Figure } from './benchmark.ts';
import { malformedMessage } from './malformed.ts';
import { type Served, startServer } from './served.ts';

const AGENT = 'general';
const GAMES = 200;
const TRANSCRIPTS = 20;
const REPORTS = 300;
/** The mean pause between one game's reports: far brisker than a person. */
const PAUSE_MS = 500;
const MALFORMED = 10_000;
const AT_ONCE = 20;

function chanceReport({ waiting }: Answer, rng: Rng): Report | undefined {
  if (waiting?.for === 'draw') return { type: 'draw', card: rng.pick(CARD_NAMES) };
  if (waiting?.for !== 'dice') return undefined;
  const roll = () => (waiting.sides ? 1 + rng.below(waiting.sides) : rng.pick(FACE_NAMES));
  return { type: 'dice', faces: Array.from({ length: waiting.count }, roll) };
}

/** A random player's messages. The same seed makes the server's bot answer as this one did. */
async function transcript(scenario: Scenario, agent: Agent, seed: number): Promise<Message[]> {
  const rng = new Rng(deriveSeed(seed, 'front end'));
  const bot = SIDE_NAMES[seed % 2];
  const { hand } = createGame(scenario, { seed }).view(bot);
  const guest = createGuest({ agent });
  const messages: Message[] = [{ type: 'open', scenario: { ...scenario }, bot, seed, position: { hand } }];
  let answer = (await guest.send(messages[0])) as Answer;
  while (answer.waiting && messages.length < REPORTS) {
    const options = async () => ((await guest.send({ type: 'options' })) as Answer).options ?? [];
    const report = chanceReport(answer, rng) ?? rng.pick(await options());
    const reply = await guest.send(report);
    if (!reply.ok) continue;
    messages.push(report);
    answer = reply;
  }
  return messages;
}

interface Client {
  path: string;
  messages: Message[];
  sent: number;
}

/** Sends the client's next message, and after its last begins again. */
async function sendNext({ call }: Served, client: Client): Promise<void> {
  const { reply } = await call('POST', client.path, client.messages[client.sent++ % client.messages.length]);
  if (!reply.ok) throw new Failure(`The server refused a sound report: ${reply.reason}`);
  if (reply.game) client.path = `/games/${reply.game}`;
}

/** The milliseconds that each answer took, with a random pause of up to twice `pause` before each report. */
async function load(served: Served, clients: Client[], seconds: number, pause: number): Promise<number[]> {
  const end = performance.now() + 1000 * seconds;
  const waits: number[] = [];
  const rng = new Rng(1);
  const play = async (client: Client) => {
    while (performance.now() < end) {
      if (pause > 0) await sleep(2 * pause * rng.float());
      const start = performance.now();
      await sendNext(served, client);
      waits.push(performance.now() - start);
    }
  };
  await Promise.all(clients.map(play));
  return waits.sort((one, other) => one - other);
}

async function refusedOfMalformed({ call }: Served, path: string): Promise<number> {
  let refused = 0;
  const pester = async (_: unknown, client: number) => {
    const rng = new Rng(deriveSeed(0, 'malformed', client));
    for (let sent = 0; sent < MALFORMED / AT_ONCE; sent++) {
      const { status = 0, reply } = await call('POST', rng.pick(['/games', path]), malformedMessage(rng));
      if (status >= 400 && status < 500 && !reply.ok) refused++;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, pester));
  return refused;
}

export const server: Benchmark = async ({ scenarios, seconds }): Promise<Figure[]> => {
  const agent = await loadAgent(AGENT);
  const scripts = await Promise.all(
    Array.from({ length: TRANSCRIPTS }, (_, seed) => transcript(scenarios[seed % scenarios.length], agent, seed)),
  );
  const clients = Array.from({ length: GAMES }, (_, at) => ({
    path: '/games',
    messages: scripts[at % TRANSCRIPTS],
    sent: 0,
  }));
  const served = await startServer([AGENT]);
  try {
    for (const client of clients) await sendNext(served, client);
    await load(served, clients, seconds, 0);
    const flatOut = await load(served, clients, 2 * seconds, 0);
    const paced = await load(served, clients, 5 * seconds, PAUSE_MS);
    const refused = await refusedOfMalformed(served, clients[0].path);
    for (const client of clients) await sendNext(served, client);
    const at = (waits: number[], share: number) => waits[Math.floor(share * waits.length)];
    return [
      { name: `HTTP, ${GAMES} games at 2 reports/s each, median`, value: at(paced, 0.5), unit: 'ms' },
      { name: `HTTP, ${GAMES} games at 2 reports/s each, p99`, value: at(paced, 0.99), unit: 'ms' },
      { name: `HTTP, ${GAMES} games with no pause, p99`, value: at(flatOut, 0.99), unit: 'ms' },
      { name: `HTTP, ${GAMES} games with no pause`, value: flatOut.length / (2 * seconds), unit: 'reports/s' },
      { name: `HTTP, refused of ${MALFORMED} malformed, with all games going on`, value: refused, unit: 'requests' },
    ];
  } finally {
    await served.stop();
  }
};
