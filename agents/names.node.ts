import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../env/errors.ts';
import { beginsWith } from '../env/files.node.ts';
import { loadModel, loadShipped, shippedFile } from '../models/load.node.ts';
import type { Model, OwnCode, ShippedName } from '../models/model.ts';
import { checkOwnCode } from '../models/own-code.node.ts';
import { EXPORT_HEADING } from './export/heading.ts';
import { SCRIPTED } from './scripted/index.ts';
import { type Budget, checkStrength, LEVELS, networkOfLevel, type Strength } from './search/index.ts';
import { checkLevel } from './search/levels.ts';
import { STRENGTH_KEYS } from './search/opponent.ts';

export type AgentOptions = Record<string, string | number | boolean>;

/** An agent as plain data, from which any thread can open it. `name` is what reports call it. */
export type AgentSpec = { name: string } & (
  | { kind: 'scripted'; id: string }
  | ({ kind: 'search' } & Budget)
  | ({ kind: 'network'; model: Model; code?: OwnCode; file?: string } & Strength)
  | { kind: 'module'; file: string; options: AgentOptions }
  | { kind: 'program'; command: string; takesBatches?: boolean }
);

export type NetworkSpec = Extract<AgentSpec, { kind: 'network' }>;

const BUDGET_OPTIONS = ['simulations', 'ms'];

/** The names of the shipped networks: how each plays, and the options that it takes. */
const SHIPPED: Record<string, { network: ShippedName; strength: Strength; takes: string[] }> = {
  general: { network: 'general', strength: {}, takes: STRENGTH_KEYS },
  imperator: { network: 'general', strength: { search: true }, takes: BUDGET_OPTIONS },
  consul: { network: 'consul', strength: {}, takes: STRENGTH_KEYS },
  ...Object.fromEntries(
    LEVELS.map((level) => [`level${level}`, { network: networkOfLevel(level), strength: { level }, takes: [] }]),
  ),
};

/** Every agent that needs no file. */
export const AGENT_NAMES = [...Object.keys(SCRIPTED), 'search', ...Object.keys(SHIPPED)];

function parseValue(text: string): string | number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  return text !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Options begin at the first `:key=`, so that a path may hold a colon. */
function splitOptions(text: string): { base: string; options: AgentOptions } {
  const [, base = text, list] = /^(.+?):\s*([\w-]+\s*=.*)$/.exec(text) ?? [];
  const entries = (list?.split(/[,:](?=\s*[\w-]+\s*=)/) ?? []).map((option) => {
    const at = option.indexOf('=');
    return [option.slice(0, at).trim(), parseValue(option.slice(at + 1).trim())];
  });
  return { base: base.trim(), options: Object.fromEntries(entries) };
}

function allowOnly(known: string[], options: AgentOptions, base: string): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new InputError(`${base} has no option "${unknown}". It takes: ${[...known, 'name'].join(', ')}.`);
}

function strengthOf(options: AgentOptions, base: string, takes: string[]): Strength {
  allowOnly(takes, options, base);
  const { temperature, level, search, simulations, ms } = options as Strength;
  if (temperature !== undefined && !(typeof temperature === 'number' && temperature >= 0))
    throw new InputError(`The temperature of ${base} must be a number from 0 up, not "${temperature}".`);
  const strength = { temperature, level, search, simulations, ms };
  checkStrength(strength);
  return strength;
}

function networkSpec(network: Omit<NetworkSpec, 'kind'>): NetworkSpec {
  if (network.level !== undefined) checkLevel(network.level, network.model);
  return { kind: 'network', ...network };
}

async function resolveBuiltIn(id: string, name: string, options: AgentOptions): Promise<AgentSpec> {
  if (id === 'search') return { kind: 'search', name, ...strengthOf(options, id, BUDGET_OPTIONS) };
  if (id in SHIPPED) {
    const { network, strength, takes } = SHIPPED[id];
    const model = await loadShipped(network);
    return networkSpec({ name, ...strengthOf(options, id, takes), ...strength, model, file: shippedFile(network) });
  }
  allowOnly([], options, id);
  return { kind: 'scripted', name, id };
}

function isExport(file: string): boolean {
  try {
    return beginsWith(file, EXPORT_HEADING);
  } catch (error) {
    throw new InputError(`The agent ${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** Reads an agent's name as the command line takes it. It runs none of a user's code. */
export async function resolveAgent(typed: string): Promise<AgentSpec> {
  const text = typed.trim();
  if (/^cmd:/i.test(text)) {
    const command = text.slice('cmd:'.length).trim();
    if (command === '') throw new InputError('Give a command after "cmd:", such as "cmd:python3 bot.py".');
    return { kind: 'program', name: text, command };
  }
  const { base, options: given } = splitOptions(text);
  const { name: label = text, ...options } = given;
  const name = String(label);

  const id = base.toLowerCase();
  if (AGENT_NAMES.includes(id)) return resolveBuiltIn(id, text === base ? id : name, options);
  const found = await stat(base).catch(() => undefined);
  if (/\.m?js$/i.test(base) && !found?.isDirectory()) {
    if (isExport(base)) strengthOf(options, base, STRENGTH_KEYS);
    return { kind: 'module', name, file: resolve(base), options };
  }
  if (found?.isDirectory() || /\.safetensors$/i.test(base)) {
    const strength = strengthOf(options, base, [...STRENGTH_KEYS, 'network', 'features']);
    const file = (key: string) => (key in options ? resolve(String(options[key])) : undefined);
    const code = { network: file('network'), features: file('features') };
    const model = await loadModel(base);
    checkOwnCode(model.architecture, code, base);
    return networkSpec({ name, ...strength, model, code, file: base });
  }

  throw new InputError(
    `There is no agent "${base}". An agent is ${AGENT_NAMES.join(', ')}, a .safetensors file, a run folder, ` +
      `a .js or .mjs file, or cmd:COMMAND.${base.includes(':') ? ' Options are written NAME:key=value,key=value.' : ''}`,
  );
}
