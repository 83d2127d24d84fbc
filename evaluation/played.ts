// All that a result depends on, so that two results can be told apart and either can be played again.

import { basename } from 'node:path';
import { EXPORT_HEADING } from '../agents/export/heading.ts';
import type { AgentOptions } from '../agents/names.node.ts';
import { DEFAULT_TEMPERATURE } from '../agents/network.ts';
import { PLANNER_SIMULATIONS } from '../agents/planner/planner.ts';
import { SCRIPTED, tactician } from '../agents/scripted/index.ts';
import { NETWORK_STYLE } from '../agents/search/guide.ts';
import { type Strength, searches, strengthFor } from '../agents/search/opponent.ts';
import { scriptedGuide } from '../agents/search/scripted-guide.ts';
import { listOf } from '../env/battle/parameters.ts';
import { readStart } from '../env/files.node.ts';
import { digest, moduleFingerprint } from '../env/fingerprint.node.ts';
import type { RuleEntry, Scenario } from '../env/scenario.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import manifest from '../package.json' with { type: 'json' };
import { BUILT_IN_IDS, builtIn } from '../scenarios/built-in.ts';
import type { Generated } from '../scenarios/set.ts';
import type { Plan, Player } from './plan.ts';

export interface PlayedAgent {
  name: string;
  kind: Player['kind'];
  /** What the name stands for: a scripted player, a file or a command. */
  source?: string;
  /** A scripted player's number, or a fingerprint of the weights and code. A program has none that acies can know. */
  version?: number | string;
  /** As it played, so with the defaults. */
  options: AgentOptions;
}

export interface PlayedBattle {
  id: string;
  /** Of the whole battle, for one that is neither built in nor generated afresh. */
  fingerprint?: string;
  /** The entries in force, by id or else by rule. Empty for generated battles, whose rules change from game to game. */
  rules: string[];
  /** How those differ from the built-in battle's, or else from the base game. */
  with: string[];
  without: string[];
}

export interface Played {
  /** Of the package. */
  version: string;
  environment: number;
  seed: number;
  maxTurns: number;
  agents: PlayedAgent[];
  battles: PlayedBattle[];
  plugins: { file: string; fingerprint: string }[];
}

const FINGERPRINT_LENGTH = 12;
/** An export's `info` lies within this many bytes of its start. */
const EXPORT_INFO_BYTES = 2 ** 17;

const fingerprintOf = (data: unknown) => digest(JSON.stringify(data)).slice(0, FINGERPRINT_LENGTH);
const fileFingerprint = async (file: string) => (await moduleFingerprint(file)).slice(0, FINGERPRINT_LENGTH);

/** A default budget is a ceiling, since search spends less of it on a crowded board. */
function budgetOf({ simulations, ms, maxMs }: Strength, byDefault: number | undefined): AgentOptions {
  const maxSimulations = simulations === undefined && ms === undefined ? byDefault : undefined;
  return JSON.parse(JSON.stringify({ simulations, ms, maxMs, maxSimulations }));
}

function networkOptions(strength: Strength, isValue = false): AgentOptions {
  const { level, temperature = DEFAULT_TEMPERATURE } = strength;
  if (level !== undefined) return { level };
  const budget = budgetOf(strength, isValue ? PLANNER_SIMULATIONS : NETWORK_STYLE.simulations);
  return searches(strength) ? { search: true, ...budget } : { temperature };
}

/** An export that is given no strength plays at the one that it was exported with. */
function moduleOptions(file: string, options: AgentOptions): AgentOptions {
  const start = readStart(file, EXPORT_INFO_BYTES).toString();
  const info = start.startsWith(EXPORT_HEADING) && /^export const info = (\{.*\});\r?$/m.exec(start);
  if (!info) return options;
  const { strength, network } = JSON.parse(info[1]);
  return networkOptions(Object.keys(options).length > 0 ? options : strength, network === 'value');
}

async function detailsOf(player: Player): Promise<Omit<PlayedAgent, 'name' | 'kind'>> {
  switch (player.kind) {
    case 'scripted':
      return { source: player.id, version: SCRIPTED[player.id].version, options: {} };
    case 'search':
      return {
        source: 'search',
        version: tactician.version,
        options: budgetOf(player, scriptedGuide.style?.simulations),
      };
    case 'network': {
      const { buffer, byteOffset, byteLength } = player.model.weights;
      const code = await Promise.all(
        Object.values(player.code ?? {})
          .filter(Boolean)
          .map(fileFingerprint),
      );
      const version = fingerprintOf([digest(new Uint8Array(buffer, byteOffset, byteLength)), code]);
      const options = networkOptions(strengthFor(player.model, player), Boolean(player.model.architecture.value));
      return { ...(player.file && { source: basename(player.file) }), version, options };
    }
    case 'module': {
      const { file, options } = player;
      return { source: basename(file), version: await fileFingerprint(file), options: moduleOptions(file, options) };
    }
    case 'program':
      return { source: player.command, options: {} };
    case 'object':
      return { ...('version' in player.agent && { version: player.agent.version as number }), options: {} };
  }
}

const inForce = ({ rules = [] }: Partial<Scenario>) => rules.filter(({ optional }) => !optional);
const namesOf = (entries: RuleEntry[]) => [...new Set(entries.map(({ id, rule }) => id ?? rule))];

function lackedBy(others: RuleEntry[], entries: RuleEntry[]): string[] {
  const contentOf = (entry: RuleEntry) => JSON.stringify({ ...entry, optional: undefined });
  const theirs = new Set(others.map(contentOf));
  return namesOf(entries.filter((entry) => !theirs.has(contentOf(entry))));
}

function battleOf(source: Scenario | Generated): PlayedBattle {
  const id = source.id ?? source.name;
  if ('generated' in source) return { id, rules: [], with: listOf(source.with), without: listOf(source.without) };
  const setUpOf = ({ first, terrain, south, north }: Scenario) => JSON.stringify([first, terrain, south, north]);
  const isBuiltIn = BUILT_IN_IDS.includes(id) && setUpOf(builtIn(id)) === setUpOf(source);
  const [own, usual] = [inForce(source), inForce(isBuiltIn ? builtIn(id) : {})];
  const switches = { with: lackedBy(usual, own), without: lackedBy(own, usual) };
  // A rule that was given other parameters is both added and missing, and its name no longer says what was played.
  const isPlain = isBuiltIn && !switches.with.some((name) => switches.without.includes(name));
  const fingerprint = fingerprintOf([setUpOf(source), own]);
  return { id, ...(!isPlain && { fingerprint }), rules: namesOf(own), ...switches };
}

/** Call it before the games, while the users' files are those that will be loaded. */
export async function playedIn({ players, set, seed, maxTurns, games, paired }: Plan): Promise<Played> {
  const agentOf = async (player: Player) => ({ name: player.name, kind: player.kind, ...(await detailsOf(player)) });
  const pluginOf = async (file: string) => ({ file: basename(file), fingerprint: await fileFingerprint(file) });
  const reached = set.scenarios.slice(0, paired ? games / 2 : games).map(battleOf);
  return {
    version: manifest.version,
    environment: ENVIRONMENT_VERSION,
    seed,
    maxTurns,
    agents: await Promise.all([...new Set(players)].map(agentOf)),
    battles: [...new Map(reached.map((battle) => [JSON.stringify(battle), battle])).values()],
    plugins: await Promise.all(set.plugins.map(pluginOf)),
  };
}

/** The ids of the battles whose turn never comes, because the match has fewer pairs than battles. */
export function unplayedIn({ set, games }: Pick<Plan, 'set' | 'games'>): string[] {
  const ids = set.scenarios.map(({ id, name }) => id ?? name);
  const reached = new Set(ids.slice(0, games / 2));
  return [...new Set(ids)].filter((id) => !reached.has(id));
}
