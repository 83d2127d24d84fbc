// The guest protocol over HTTP.

import { randomUUID } from 'node:crypto';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply } from 'fastify';
import * as z from 'zod';
import { InputError, messageOf } from '../../env/errors.ts';
import { adviceSchema, questionSchema } from '../../guest/protocol/advice.ts';
import { answerSchema, type Refusal, refusal, refusalSchema } from '../../guest/protocol/answers.ts';
import { gameMessageSchema, openSchema } from '../../guest/protocol/messages.ts';
import { type Access, guard } from './access.ts';
import { FAULT, type Lobby } from './lobby.ts';
import { describeRoutes } from './openapi.ts';

export interface HttpOptions extends Access {
  port?: number;
  /** In KB. */
  maxBody: number;
}

const STATUS: Record<Refusal['error'], number> = {
  malformed: 400,
  denied: 403,
  'no-game': 404,
  impossible: 422,
  full: 429,
  failed: 500,
};
/** For a request to arrive. The answer may take longer. */
const REQUEST_MS = 15_000;

const send = (reply: FastifyReply, body: { ok: true } | Refusal) =>
  reply.code(body.ok ? reply.statusCode : STATUS[body.error]).send(body);

/** A route that takes one type of message does not need to be told which. */
const typed = (type: string, body: unknown) => ({ type, ...(body?.constructor === Object && body) });

function addRoutes(app: FastifyInstance, lobby: Lobby): void {
  type Named = { Params: { game: string } };
  const params = z.object({ game: z.string() });
  const about = (operationId: string, summary: string, success: Record<number, z.ZodType>, request: object) => ({
    schema: { operationId, summary, ...request, response: { ...success, default: refusalSchema } },
  });
  const opened = answerSchema.extend({ game: z.string().describe('Names the game in later requests.') });

  app.post(
    '/games',
    about('open', 'Open a game', { 201: opened }, { body: openSchema.partial({ type: true }) }),
    async ({ body }, reply) => {
      const message = typed('open', body);
      if (message.type !== 'open') return send(reply, refusal('malformed', 'Send reports to /games/GAME.'));
      const game = randomUUID();
      const answer = await lobby.open(game, message);
      return answer.ok ? reply.code(201).send({ ...answer, game }) : send(reply, answer);
    },
  );
  app.post(
    '/advise',
    about(
      'advise',
      'Rank the options of one decision',
      { 200: adviceSchema },
      { body: questionSchema.partial({ type: true }) },
    ),
    async ({ body }, reply) => {
      const message = typed('advise', body);
      if (message.type !== 'advise') return send(reply, refusal('malformed', 'Send only questions to /advise.'));
      return send(reply, await lobby.advise(message));
    },
  );
  app.post<Named>(
    '/games/:game',
    about('send', 'Report what the table shows', { 200: answerSchema }, { params, body: gameMessageSchema }),
    async (request, reply) => send(reply, await lobby.send(request.params.game, request.body)),
  );
  app.get<Named>(
    '/games/:game',
    about('look', 'Look at a game', { 200: answerSchema }, { params }),
    async (request, reply) => send(reply, await lobby.send(request.params.game, { type: 'look' })),
  );
  app.delete<Named>(
    '/games/:game',
    about('close', 'Close a game', { 200: z.object({ ok: z.literal(true) }) }, { params }),
    (request, reply) => send(reply, lobby.close(request.params.game)),
  );
}

function refuseFault(error: FastifyError, _request: unknown, reply: FastifyReply): void {
  const { statusCode = 500 } = error;
  if (statusCode >= 500) console.error(error);
  const reason = statusCode === 415 ? 'Send the body with Content-Type: application/json.' : error.message;
  reply.code(statusCode).send(statusCode < 500 ? refusal('malformed', reason) : FAULT);
}

export async function listen(lobby: Lobby, options: HttpOptions): Promise<FastifyInstance> {
  const { host, port, maxBody, token } = options;
  const app = Fastify({
    bodyLimit: 1024 * maxBody,
    requestTimeout: REQUEST_MS,
    forceCloseConnections: true,
    frameworkErrors: refuseFault,
  });
  // The guest checks each message against the same schemas, whichever way it came.
  app.setValidatorCompiler(() => () => true);
  app.setSerializerCompiler(() => JSON.stringify);
  // A page can send plain text without asking first. JSON is all that is read.
  app.removeContentTypeParser('text/plain');
  // Many clients name a content type in every request, even with no body.
  app.addHttpMethod('DELETE', { hasBody: false, overrideExisting: true });
  app.setErrorHandler(refuseFault);
  app.setNotFoundHandler((_request, reply) =>
    reply.code(404).send(refusal('malformed', 'There is no such route. /openapi.json lists them.')),
  );
  await guard(app, options);
  await describeRoutes(app, token !== undefined);
  addRoutes(app, lobby);
  await app.ready();
  await app.listen({ host, port }).catch((error) => {
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  });
  return app;
}
