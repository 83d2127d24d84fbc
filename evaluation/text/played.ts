import { counted } from '../../env/text.ts';
import type { Played, PlayedAgent, PlayedBattle } from '../played.ts';

const withNotes = (name: string, notes: string[]) => (notes.length > 0 ? `${name} (${notes.join(', ')})` : name);

function agentText({ name, kind, source, version, options }: PlayedAgent): string {
  const isNamed = source === undefined || name.includes(source) || source === `${name}.safetensors`;
  const versionWord = typeof version === 'number' ? 'version' : kind === 'network' ? 'weights' : 'fingerprint';
  return withNotes(name, [
    ...(isNamed ? [] : [source]),
    ...(version === undefined ? [] : [`${versionWord} ${version}`]),
    ...Object.entries(options).map(([key, value]) => `${key}=${value}`),
  ]);
}

function rulesText(battle: PlayedBattle): string {
  const switches = (['with', 'without'] as const).filter((position) => battle[position].length > 0);
  if (switches.length === 0) return battle.fingerprint ? 'by the base rules' : 'with no rule switched';
  return switches.map((position) => `${position} ${battle[position].join(', ')}`).join(' and ');
}

/** Battles whose rules read alike share a clause. */
function battlesText(battles: PlayedBattle[]): string {
  const groups = new Map<string, string[]>();
  for (const battle of battles) {
    const name = withNotes(battle.id, battle.fingerprint ? [`fingerprint ${battle.fingerprint}`] : []);
    groups.set(rulesText(battle), [...(groups.get(rulesText(battle)) ?? []), name]);
  }
  return [...groups].map(([rules, names]) => `${names.join(', ')}, ${rules}`).join('; ');
}

/** Several results must differ in their agents alone. */
export function playedText(first: Played, ...others: Played[]): string {
  const { version, environment, seed, maxTurns, battles, plugins } = first;
  const agents = new Set([first, ...others].flatMap((each) => each.agents.map(agentText)));
  const files = plugins.map(({ file, fingerprint }) => `${file} (fingerprint ${fingerprint})`);
  return [
    `Agents: ${[...agents].join(', ')}.`,
    `Battles: ${battlesText(battles)}.`,
    ...(files.length > 0 ? [`Plug-ins: ${files.join(', ')}.`] : []),
    `Turn limit: ${counted(maxTurns, 'player-turn')}. Seed ${seed}, acies ${version}, environment ${environment}.`,
  ].join('\n');
}

interface Coverage {
  played: Played;
  unplayed: string[];
}

/** "2 of 10 battles". */
export function battleCount({ played: { battles }, unplayed }: Coverage): string {
  return `${battles.length} of ${counted(battles.length + unplayed.length, 'battle')}`;
}

/** What a run's final matches have in common. */
export function sharedLines(matches: Coverage[]): string[] {
  const [first, ...others] = matches;
  return first ? [...unplayedLines(first), playedText(first.played, ...others.map(({ played }) => played))] : [];
}

/** A line for a result with too few games to reach every battle, and none for any other. */
export function unplayedLines(result: Coverage): string[] {
  if (result.unplayed.length === 0) return [];
  return [`The games reached only ${battleCount(result)}, at two for each. Not played: ${result.unplayed.join(', ')}.`];
}
