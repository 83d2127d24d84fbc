import { BLUE, type Face, GREEN, HELMET, RED } from './faces.ts';

// biome-ignore format: grouped as foot, horse and the rest
export const UNIT_TYPES = [
  'LI', 'LB', 'LS', 'AX', 'MI', 'WA', 'HI', 'WM',
  'LC', 'LBC', 'BCH', 'MC', 'CAM', 'CCM', 'HC', 'CAT', 'HCH', 'EL',
] as const;
export type UnitType = (typeof UNIT_TYPES)[number];
export type PieceType = UnitType | 'leader';

/** A set of piece types, a bit for each. */
export type TypeSet = number;

export function typeSet(...types: PieceType[]): TypeSet {
  return types.reduce(
    (set, type) => set | (1 << (type === 'leader' ? UNIT_TYPES.length : UNIT_TYPES.indexOf(type))),
    0,
  );
}

export const LEADERS = typeSet('leader');
export const UNITS = typeSet(...UNIT_TYPES);
export const LIGHT_FOOT = typeSet('LI', 'LB', 'LS', 'AX');
export const WARRIORS = typeSet('WA');
export const MACHINES = typeSet('WM');
export const FOOT = LIGHT_FOOT | typeSet('MI', 'WA', 'HI', 'WM');
export const MOUNTED = UNITS & ~FOOT;
export const HEAVY_MOUNTED = typeSet('HC', 'CAT', 'HCH', 'EL');
export const CAVALRY = typeSet('LC', 'LBC', 'MC', 'HC', 'CAT');
export const CHARIOTS = typeSet('BCH', 'HCH');
export const CAMELS = typeSet('CAM', 'CCM');
export const ELEPHANTS = typeSet('EL');
export const HORSES = CAVALRY | CHARIOTS;
export const LIGHT = LIGHT_FOOT | typeSet('LC', 'LBC', 'BCH');
export const MEDIUM = typeSet('MI', 'WA', 'MC', 'CAM', 'CCM');
export const HEAVY = UNITS & ~LIGHT & ~MEDIUM;

/** The groups that a scenario may name in place of a type. */
export const TYPE_GROUPS = {
  foot: FOOT,
  'light-foot': LIGHT_FOOT,
  mounted: MOUNTED,
  'heavy-mounted': HEAVY_MOUNTED,
  cavalry: CAVALRY,
  chariots: CHARIOTS,
  camels: CAMELS,
  horses: HORSES,
  light: LIGHT,
  medium: MEDIUM,
  heavy: HEAVY,
} as const;

/** The face that hits this type, as a place in `FACE_NAMES`. */
export function colourOf(type: PieceType): Face {
  const bit = typeSet(type);
  return bit & LIGHT ? GREEN : bit & MEDIUM ? BLUE : bit & HEAVY ? RED : HELMET;
}

export interface TypeFigures {
  title: string;
  blocks: number;
  move: number;
  /** 0 for a unit with no missiles. */
  range: number;
  closeDice: number;
  backDice: number;
  /** What an elephant rolls against this type. */
  elephantDice: number;
  retreat: number;
  evadesFrom: TypeSet;
}

// biome-ignore format: one line
function figures(title: string, blocks: number, move: number, range: number, closeDice: number, backDice: number, elephantDice: number, retreat: number, evadesFrom: TypeSet): TypeFigures {
  return { title, blocks, move, range, closeDice, backDice, elephantDice, retreat, evadesFrom };
}

// biome-ignore format: a table
export const TYPE_FIGURES: Record<PieceType, TypeFigures> = {
  //                                   blocks move range close back elephant retreat evades from
  LI:     figures('light infantry',     4,    2,   2,    2,    2,   2,       2,      UNITS),
  LB:     figures('light bow',          4,    2,   3,    2,    2,   2,       2,      UNITS),
  LS:     figures('light sling',        4,    2,   3,    2,    2,   2,       2,      UNITS),
  AX:     figures('auxilia',            4,    2,   2,    3,    3,   3,       1,      0),
  MI:     figures('medium infantry',    4,    1,   0,    4,    4,   4,       1,      0),
  WA:     figures('warriors',           4,    1,   0,    3,    3,   3,       2,      0),
  HI:     figures('heavy infantry',     4,    1,   0,    5,    5,   5,       1,      0),
  WM:     figures('war machine',        2,    1,   6,    2,    2,   2,       1,      UNITS),
  LC:     figures('light cavalry',      3,    4,   2,    2,    2,   2,       4,      UNITS),
  LBC:    figures('light bow cavalry',  3,    4,   3,    2,    2,   2,       4,      UNITS),
  BCH:    figures('barbarian chariot',  3,    3,   0,    2,    2,   2,       3,      UNITS),
  MC:     figures('medium cavalry',     3,    3,   0,    3,    3,   3,       3,      FOOT | HEAVY_MOUNTED),
  CAM:    figures('camel',              3,    3,   0,    3,    2,   3,       3,      FOOT | HEAVY_MOUNTED),
  CCM:    figures('cataphract camel',   3,    3,   0,    3,    2,   3,       3,      FOOT | HEAVY_MOUNTED),
  HC:     figures('heavy cavalry',      3,    2,   0,    4,    4,   4,       2,      FOOT | ELEPHANTS),
  CAT:    figures('cataphract cavalry', 3,    2,   0,    4,    4,   4,       2,      FOOT | ELEPHANTS),
  HCH:    figures('heavy chariot',      2,    2,   0,    4,    3,   3,       2,      FOOT | ELEPHANTS),
  EL:     figures('elephant',           2,    2,   0,    3,    3,   3,       1,      0),
  leader: figures('leader',             1,    3,   0,    0,    0,   1,       0,      0),
};
