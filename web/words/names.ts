import { profileOf, shortName } from '../../env/event-text.ts';
import { type Scenario, SIDE_NAMES, type SideName, type ViewJson } from '../../env/index.ts';

/** Never 0% or 100% for what is merely near to it. */
export function percent(chance: number): string {
  if (chance > 1e-9 && chance < 0.005) return '<1%';
  return chance >= 0.995 && chance < 1 - 1e-9 ? '>99%' : `${Math.round(100 * chance)}%`;
}

export const otherSide = (side: SideName): SideName => (side === 'south' ? 'north' : 'south');

export const sideOf = (scenario: Scenario, piece: number) => SIDE_NAMES[profileOf(scenario, piece).side];

export const unitAt = ({ units }: ViewJson, hex?: string | null) => units.find((unit) => unit.hex === hex);
export const leaderAt = ({ leaders }: ViewJson, hex?: string | null) => leaders.find((leader) => leader.hex === hex);

/** "heavy infantry at C7" for the unit or lone leader there, or else the hex. */
export function occupantName(view: ViewJson, hex?: string | null): string {
  const piece = unitAt(view, hex) ?? leaderAt(view, hex);
  return piece ? `${shortName(view.scenario, piece.id)} at ${hex}` : (hex ?? 'unit');
}
