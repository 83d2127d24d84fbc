import type { CardName } from './board/cards.ts';
import type { DirectionName } from './board/hex.ts';
import type { SideName } from './board/side.ts';
import type { TerrainName } from './board/terrain.ts';
import type { UnitType } from './board/types.ts';

/** A battle as plain, valid data. Hexes are upper-case names. `parseScenario` makes one from what a person wrote. */
export interface Scenario {
  /** The built-in name, or the file's name without its ending. */
  id?: string;
  name: string;
  author?: string;
  source?: string;
  notes?: string;
  first: SideName;
  terrain?: TerrainMap;
  south: Army;
  north: Army;
  rules?: RuleEntry[];
}

export type TerrainMap = { [Name in Exclude<TerrainName, 'clear' | 'rampart'>]?: string[] } & {
  rampart?: { hex: string; sides: DirectionName[] }[];
};

export interface Army {
  name: string;
  hand: number;
  banners: number;
  /** Dealt before the random cards, and known to both sides. */
  cards?: CardName[];
  units: UnitSetUp[];
  /** Leaders with no unit. */
  leaders?: LeaderSetUp[];
}

export interface UnitSetUp {
  /** `off` for a unit that enters by an ambush. A lone leader's may be too. */
  hex: string;
  type: UnitType;
  /** Its full strength, if that is not the usual number. */
  blocks?: number;
  tags?: string[];
  leader?: string | { name: string; tags?: string[] };
}

export interface LeaderSetUp {
  hex: string;
  name: string;
  tags?: string[];
}

/** One use of a special rule. All other keys are that rule's parameters. */
export interface RuleEntry {
  rule: string;
  /** Names the entry, for switches and for other rules. Entries that share an id are switched together. */
  id?: string;
  /** The numbers that the battle's page gives to it, such as `CAN-9`. */
  ref?: string[];
  /** An optional entry is out of force until it is switched on. */
  optional?: boolean;
  [parameter: string]: unknown;
}

/** What the state has room for. */
export const LIMITS = {
  unitsPerSide: 48,
  leadersPerSide: 7,
  blocks: 9,
  hand: 12,
  banners: 99,
  rules: 100,
  objectives: 12,
  countersPerSide: 12,
  specialActions: 15,
  phases: 6,
} as const;

export const MAX_PIECES = 2 * (LIMITS.unitsPerSide + LIMITS.leadersPerSide);
