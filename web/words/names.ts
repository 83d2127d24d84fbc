import {
  compileBattle,
  type Scenario,
  SIDE_NAMES,
  type SideName,
  TYPE_FIGURES,
  type ViewJson,
} from '../../env/index.ts';

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `cavalry-sweep` as "cavalry sweep". */
export const spaced = (id: string) => id.replaceAll('-', ' ');

export const titled = (id: string) => capitalised(spaced(id));

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** Never 0% or 100% for what is merely near to it. */
export function percent(chance: number): string {
  if (chance > 1e-9 && chance < 0.005) return '<1%';
  return chance >= 0.995 && chance < 1 - 1e-9 ? '>99%' : `${Math.round(100 * chance)}%`;
}

export const otherSide = (side: SideName): SideName => (side === 'south' ? 'north' : 'south');

export const profileOf = (scenario: Scenario, piece: number) => compileBattle(scenario).profiles[piece];

export const sideOf = (scenario: Scenario, piece: number) => SIDE_NAMES[profileOf(scenario, piece).side];

/** "heavy infantry", or a leader's name. */
export function shortName(scenario: Scenario, piece: number): string {
  const { type, leaderName } = profileOf(scenario, piece);
  return type === 'leader' ? leaderName : TYPE_FIGURES[type].title;
}

/** "Rome’s heavy infantry", or a leader's name. */
export function pieceName(scenario: Scenario, piece: number): string {
  const name = shortName(scenario, piece);
  return profileOf(scenario, piece).type === 'leader' ? name : `${scenario[sideOf(scenario, piece)].name}’s ${name}`;
}

export const unitAt = ({ units }: ViewJson, hex?: string | null) => units.find((unit) => unit.hex === hex);
export const leaderAt = ({ leaders }: ViewJson, hex?: string | null) => leaders.find((leader) => leader.hex === hex);

/** "heavy infantry at C7" for the unit or lone leader there, or else the hex. */
export function occupantName(view: ViewJson, hex?: string | null): string {
  const piece = unitAt(view, hex) ?? leaderAt(view, hex);
  return piece ? `${shortName(view.scenario, piece.id)} at ${hex}` : (hex ?? 'unit');
}
