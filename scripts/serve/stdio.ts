// The guest protocol as JSON lines.
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import * as z from 'zod';
import { linesOf } from '../../agents/outside/lines.node.ts';
import { messageOf } from '../../env/errors.ts';
import { refusal } from '../../guest/protocol/answers.ts';
import { parseWith } from '../../guest/protocol/messages.ts';
import { word } from '../../guest/protocol/words.ts';
import type { Lobby } from './lobby.ts';

/** Reading stops while so many messages wait for their answers. */
const MOST_PENDING = 1000;

/** `game` names one of several games, and `id` a message. Both come back in the answer. */
const envelopeSchema = z.looseObject({
  game: z.union([word, z.int()]).optional(),
  id: z.union([word, z.number()]).optional(),
});

function readLine(lobby: Lobby, line: string | undefined, maxKb: number) {
  try {
    if (line === undefined) throw new Error(`The line is longer than the limit of ${maxKb} KB.`);
    const { game, id, ...message } = parseWith(envelopeSchema, JSON.parse(line));
    const name = String(game ?? '');
    const answer = () => {
      if (message.type === 'close') return lobby.close(name);
      if (message.type === 'advise') return lobby.advise(message);
      return lobby[message.type === 'open' ? 'open' : 'send'](name, message);
    };
    return { name, answer, envelope: { game, id } };
  } catch (error) {
    return { name: '', answer: () => refusal('malformed', messageOf(error)), envelope: {} };
  }
}

/** One game's answers come in order, but one game does not wait for another. */
export async function serveLines(lobby: Lobby, input: Readable, output: Writable, maxKb: number): Promise<void> {
  const latest = new Map<string, Promise<void>>();
  let pending = 0;
  for await (const line of linesOf(input, 1024 * maxKb)) {
    const { name, answer, envelope } = readLine(lobby, line, maxKb);
    const answered: Promise<void> = Promise.resolve(latest.get(name)).then(async () => {
      output.write(`${JSON.stringify({ ...(await answer()), ...envelope })}\n`);
      pending--;
      if (latest.get(name) === answered) latest.delete(name);
    });
    latest.set(name, answered);
    if (++pending >= MOST_PENDING) await Promise.race(latest.values());
    if (output.writableNeedDrain) await once(output, 'drain');
  }
  await Promise.all(latest.values());
}
