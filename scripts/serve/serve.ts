import { loadPlugins } from '../../scenarios/plugins.ts';
import { printResult } from '../options.ts';
import { reserveStdout } from '../stdout.ts';
import type { HttpOptions } from './http.ts';
import { Lobby, type LobbyLimits } from './lobby.ts';
import { serveLines } from './stdio.ts';
import { startThinkers, type ThinkerOptions } from './thinkers.ts';

export interface ServeFlags extends HttpOptions, LobbyLimits, Omit<ThinkerOptions, 'plugins'> {
  stdio?: boolean;
  plugin?: string[];
  json?: boolean;
}

async function serveHttp(lobby: Lobby, flags: ServeFlags): Promise<void> {
  const server = await (await import('./http.ts')).listen(lobby, flags);
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const url = server.listeningOrigin;
  printResult(flags, { url }, `Serving on ${url}, as ${url}/openapi.json describes. Ctrl-C stops it.`);
  await stopped;
  await server.close();
}

/** Ends with the input, or on Ctrl-C. */
export async function serve(agent: string, flags: ServeFlags): Promise<void> {
  const plugins = await loadPlugins(flags.plugin ?? []);
  const thinkers = await startThinkers(agent, { ...flags, plugins });
  const lobby = new Lobby(thinkers.guestOptions, flags);
  try {
    await (flags.stdio ? serveLines(lobby, process.stdin, reserveStdout(), flags.maxBody) : serveHttp(lobby, flags));
  } finally {
    await thinkers.close();
  }
}
