// Serves the page, or writes it out, with what the command line asked for written into it.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { networkAgent } from '../agents/network.ts';
import type { SideName } from '../env/board/side.ts';
import { InputError, messageOf } from '../env/errors.ts';
import { packageFile } from '../env/package.node.ts';
import { loadModel } from '../models/load.node.ts';
import { makeModelFile } from '../models/model-file.ts';
import { loadScenario } from '../scenarios/load.ts';
import { loadPlugins } from '../scenarios/plugins.ts';
import type { Switches } from '../scenarios/switches.ts';
import { type Launch, PAGE_HEADING, PLUGINS_GLOBAL, withLaunch } from '../web/launch.ts';
import { printResult } from './options.ts';
import { writeOwnFile } from './own-file.ts';
import { readRecord } from './record-file.ts';

export interface PageOptions {
  model?: string;
  plugin?: string[];
  port: number;
  open: boolean;
  out?: string;
  json?: boolean;
}

export interface PlayOptions extends PageOptions, Switches {
  scenario?: string;
  side?: SideName;
  level?: number;
  seed?: number;
}

const LOOPBACK = '127.0.0.1';

async function modelAt(path?: string): Promise<Launch['model']> {
  if (path === undefined) return undefined;
  const model = await loadModel(path);
  // Refuses a model that needs code of its own, which the page cannot run.
  networkAgent(model, { name: path });
  return { name: basename(resolve(path)), base64: Buffer.from(makeModelFile(model)).toString('base64') };
}

/** Registers the rules here too, so that the battle or the record can be read. */
async function pluginScript(paths: string[] = []): Promise<Launch['plugins']> {
  if (paths.length === 0) return undefined;
  const files = await loadPlugins(paths);
  const { bundlePlugins } = await import('../agents/export/bundle.node.ts');
  return `globalThis.${PLUGINS_GLOBAL} = async (runtime) => {\n'use strict';\n${await bundlePlugins(files)}\n};\n`;
}

function allowing(page: string, script?: string): string {
  if (script === undefined) return page;
  return page.replace('script-src', `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`);
}

async function serve(page: string, port: number): Promise<string> {
  const { fastify } = await import('fastify');
  // Any other name in the Host header is a foreign site's, pointed at this machine.
  const constraints = { host: /^(127\.0\.0\.1|localhost)(:\d+)?$/ };
  const server = fastify().get('/', { constraints }, (_request, reply) =>
    reply.type('text/html; charset=utf-8').header('cache-control', 'no-store').send(page),
  );
  try {
    return `${await server.listen({ host: LOOPBACK, port })}/`;
  } catch (error) {
    throw new InputError(`The page cannot be served on port ${port}: ${messageOf(error)}. Name another with --port.`);
  }
}

async function offer(launch: Launch, options: PageOptions): Promise<void> {
  const built = await readFile(packageFile('dist/web/index.html'), 'utf8');
  const page = withLaunch(allowing(built, launch.plugins), { ...launch, model: await modelAt(options.model) });
  if (options.out !== undefined) {
    const out = join(options.out, 'index.html');
    await writeOwnFile(out, page, PAGE_HEADING, 'page');
    return printResult(options, { out }, `Wrote ${out}. Open it in a browser, or put it on any site.`);
  }
  const url = await serve(page, options.port);
  printResult(options, { url }, `The page is at ${url} until you press Ctrl-C.`);
  if (!options.open) return;
  const { default: open } = await import('open');
  await open(url);
}

export async function play(options: PlayOptions): Promise<void> {
  const { side, level, seed, without } = options;
  const plugins = await pluginScript(options.plugin);
  const scenario = await loadScenario(options.scenario ?? 'akragas', { with: options.with, without });
  await offer({ scenario, side, level, seed, plugins }, options);
}

export async function replay(file: string, options: PageOptions): Promise<void> {
  const plugins = await pluginScript(options.plugin);
  await offer({ record: readRecord(file), plugins }, options);
}
