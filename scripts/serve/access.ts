// Who may call the server.
import { BlockList, isIPv6 } from 'node:net';
import bearerAuth from '@fastify/bearer-auth';
import cors from '@fastify/cors';
import type { FastifyInstance } from 'fastify';
import { InputError } from '../../env/errors.ts';
import { refusal } from '../../guest/protocol/answers.ts';

export interface Access {
  host: string;
  token?: string;
  allowOrigin?: string[];
  allowHost?: string[];
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

function isLoopback(host: string): boolean {
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}

/** As a URL spells it, with no port. Empty if it is not a host alone. */
function hostName(text = ''): string {
  const address = text.trim().replace(/^::ffff:(?=\d+\.)/, '');
  if (/[/\\@?#]/.test(address)) return '';
  return URL.parse(`http://${isIPv6(address) ? `[${address}]` : address}`)?.hostname ?? '';
}

function allowedHost(text: string): string {
  if (hostName(text) === '') throw new InputError(`"${text}" is not a host. Give a name alone, such as bot.example.`);
  return hostName(text);
}

/** `null` is what a page opened from a file sends. */
function allowedOrigin(text: string): string {
  const url = URL.parse(text.trim());
  if (text === 'null') return text;
  if (!url?.host || text.includes('*'))
    throw new InputError(`"${text}" is not an origin. Name one page's, such as https://example.org, or null.`);
  return `${url.protocol}//${url.host}`;
}

export async function guard(app: FastifyInstance, { host, token, allowOrigin = [], allowHost = [] }: Access) {
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new InputError('A token is one or more printable ASCII characters, with no space.');
  if (!token && !isLoopback(host))
    throw new InputError(`Serving on "${host}" reaches beyond this machine, so it needs --token or ACIES_TOKEN.`);
  const hosts = new Set(['localhost', '127.0.0.1', '::1', host, ...allowHost].map(allowedHost));
  const origins = allowOrigin.map(allowedOrigin);

  app.addHook('onRequest', async ({ headers, socket }, reply) => {
    // A foreign page can point its own name at this machine, but it cannot change the name that it sends.
    const name = hostName(headers.host);
    if (name === '' || !(hosts.has(name) || name === hostName(socket.localAddress)))
      return reply.code(403).send(refusal('denied', 'The server does not answer to this name. See --allow-host.'));
    if (headers.origin !== undefined && !origins.includes(headers.origin))
      return reply.code(403).send(refusal('denied', 'Pages of this origin may not call. See --allow-origin.'));
  });
  // Ahead of the token, which a browser leaves out of its preflight request.
  await app.register(cors, {
    origin: origins,
    methods: ['GET', 'POST', 'DELETE'],
    maxAge: 600,
    strictPreflight: false,
  });
  if (token) {
    const errorResponse = () => refusal('denied', 'Send the token, as "Authorization: Bearer TOKEN".');
    await app.register(bearerAuth, { keys: [token], errorResponse, specCompliance: 'rfc6749' });
  }
}
