// What can be wrong with a scenario whose every value is well formed. Gaps left by unreadable values are passed over.
import type { Battle } from '../../env/battle/battle.ts';
import { buildBattle } from '../../env/battle/compile.ts';
import { listOf, type Selector } from '../../env/battle/parameters.ts';
import { hexNamed, type Profile } from '../../env/battle/profile.ts';
import { HEXES, hexName } from '../../env/board/hex.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { type PieceType, typeSet } from '../../env/board/types.ts';
import { type Army, LIMITS, type RuleEntry, type Scenario, type UnitSetUp } from '../../env/scenario.ts';
import { closeGaps, hexOfPlace, type Places } from './assemble.ts';
import { type FileProblem, isMapping, type Path, quote } from './problems.ts';
import { adviceOnStranger } from './wording.ts';

function piecesOf(scenario: Scenario): { path: Path; hex?: string; type?: PieceType }[] {
  return SIDE_NAMES.flatMap((side) => {
    const { units = [], leaders = [] } = scenario[side];
    return [
      ...units.map((unit, place) => ({ path: [side, 'units', place, 'hex'], hex: unit?.hex, type: unit?.type })),
      ...leaders.map((one, place) => ({
        path: [side, 'leaders', place, 'hex'],
        hex: one?.hex,
        type: 'leader' as const,
      })),
    ];
  });
}

export function terrainProblems(terrain: object = {}): FileProblem[] {
  const kinds = new Map<string, string>();
  return Object.entries(terrain as Places).flatMap(([kind, places]) =>
    places.flatMap((place, at) => {
      const hex = hexOfPlace(place);
      if (hex === undefined) return [];
      const earlier = kinds.get(hex);
      kinds.set(hex, kind);
      const message = `Hex ${hex} is used twice: as ${earlier} and as ${kind}.`;
      return earlier ? [{ path: ['terrain', kind, at], message, suggestion: 'List each hex once.' }] : [];
    }),
  );
}

function placeProblems(scenario: Scenario, { terrain }: Battle): FileProblem[] {
  const holders = new Map<string, string>();
  return piecesOf(scenario).flatMap(({ path, hex, type }) => {
    if (hex === undefined || hex === 'off') return [];
    const holder = holders.get(hex);
    holders.set(hex, `${String(path[0])}'s ${type ?? 'unit'}`);
    const suggestion = 'Move it to another hex.';
    if (holder) {
      const attach = type === 'leader' ? ' To attach a leader, give his unit "leader: NAME".' : '';
      return [
        { path, message: `Hex ${hex} is used twice: ${holder} is already there.`, suggestion: suggestion + attach },
      ];
    }
    const { name, impassableTo } = terrain[hexNamed(hex)];
    if (!type || !(impassableTo & typeSet(type))) return [];
    return [{ path, message: `The ${type} on ${hex} stands on ${name}, which it cannot enter.`, suggestion }];
  });
}

/** The scenario with stand-ins for whatever is missing or misplaced, so that its rules can still be tried. */
function mended(scenario: Scenario): Scenario {
  const taken = new Set<string>();
  const wanted = new Set(piecesOf(scenario).map(({ hex }) => hex));
  const spare = HEXES.map(hexName).filter((hex) => !wanted.has(hex));
  const seat = (hex?: string) => {
    if (hex === undefined || taken.has(hex)) return spare.pop() ?? 'A1';
    if (hex !== 'off') taken.add(hex);
    return hex;
  };
  const mend = ({ units = [], leaders = [], hand, ...rest }: Army): Army => ({
    ...rest,
    hand: hand ?? LIMITS.hand,
    units: (units.length > 0 ? units : [{}]).map(({ hex, type = 'MI', leader, ...unit }: Partial<UnitSetUp>) => ({
      ...unit,
      type,
      hex: seat(hex),
      leader: typeof leader === 'object' ? { ...leader, name: leader.name ?? '' } : leader,
    })),
    leaders: leaders.map((leader) => ({ ...leader, name: leader.name ?? '', hex: seat(leader.hex) })),
  });
  const { south, north, terrain } = closeGaps(scenario);
  const rampart = terrain?.rampart?.filter(({ hex, sides }) => hex && sides);
  return {
    ...scenario,
    terrain: { ...terrain, rampart },
    south: mend(south),
    north: mend(north),
    rules: scenario.rules?.map((entry) => (entry ? closeGaps(entry) : { rule: '', optional: true })),
  };
}

/** A mistyped tag or leader among several would otherwise go unnoticed. */
export function strangerProblems(value: unknown, path: Path, profiles: Profile[]): FileProblem[] {
  if (!isMapping(value)) return [];
  const known = {
    tag: [...new Set(profiles.flatMap(({ tags }) => tags))],
    leader: [...new Set(profiles.map(({ leaderName }) => leaderName).filter(Boolean))],
  };
  const strangers = (['tag', 'leader'] as const).flatMap((key) =>
    listOf((value as Selector)[key])
      .filter((word) => typeof word === 'string' && !known[key].some((own) => own.toLowerCase() === word.toLowerCase()))
      .map((word) => ({
        path: [...path, key],
        message: `The selector's ${key} ${quote(word)} matches no piece.`,
        suggestion: adviceOnStranger(key, word, known[key]),
      })),
  );
  return [...strangers, ...strangerProblems(value.except, [...path, 'except'], profiles)];
}

function adviceOn({ path, message }: FileProblem, { armies }: Battle): string | undefined {
  const typesOf = ({ units }: Army) => [...new Set(units.map(({ type }) => type))].join(', ');
  if (message.includes('matches no')) return `South has ${typesOf(armies[0])}; North has ${typesOf(armies[1])}.`;
  if (path.length === 1 && message.includes(' the board')) return 'See the rule "ambush".';
  if (path[1] === 'cards') return 'Deal fewer cards, or make room for them.';
  if (path.length > 1) return 'Change the entry, or remove it.';
  return path[0] === 'rules' ? 'Leave more cards in the deck, or make the hands smaller.' : 'Remove some pieces.';
}

function ruleProblems(scenario: Scenario): { battle: Battle; problems: FileProblem[] } {
  const { battle, problems } = buildBattle(scenario);
  const strangers = (scenario.rules ?? []).flatMap((entry, place) =>
    Object.entries(entry.optional ? {} : entry).flatMap(([key, value]) =>
      strangerProblems(value, ['rules', place, key], battle.profiles),
    ),
  );
  const others = problems
    .filter(({ path }) => !strangers.some((stranger) => path.length === 3 && isWithin(stranger.path, path)))
    .map((problem) => ({ ...problem, suggestion: adviceOn(problem, battle) }));
  return { battle, problems: [...strangers, ...others] };
}

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((key, depth) => path[depth] === key);
}

/** All that keeps the battle from being played, and all that would if the entries that `mayWake` were switched on. */
export function battleProblems(scenario: Scenario, mayWake: (place: number) => boolean = () => false): FileProblem[] {
  const playable = mended(scenario);
  const { battle, problems } = ruleProblems(playable);
  const wakes = (entry: RuleEntry, place: number) => entry.optional && entry.rule !== '' && mayWake(place);
  const { rules = [] } = playable;
  const woken = rules.map((entry, place) => (wakes(entry, place) ? { ...entry, optional: false } : entry));
  const isNew = ({ path, message }: FileProblem) =>
    !problems.some((known) => known.message === message && isWithin(known.path, path));
  const dormant = (rules.some(wakes) ? ruleProblems({ ...playable, rules: woken }).problems : [])
    .filter(isNew)
    .map((problem) => ({ ...problem, message: `With the optional rules on: ${problem.message}`, dormant: true }));
  return [...placeProblems(scenario, battle), ...problems, ...dormant];
}
