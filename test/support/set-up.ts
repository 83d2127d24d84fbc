// A position written in a few words, for the cases of table.ts.
import {
  buildBattle,
  CARD_NAMES,
  type CardName,
  type RuleEntry,
  type Scenario,
  type SideName,
} from '../../env/index.ts';

type BySide<Value> = Partial<Record<SideName, Value>>;

export interface SetUp {
  /**
   * Pieces, with commas between them: 'D7 HI+leader, C7 leader, B7 MI+Scipio 2 #hastati, A7 LI 3/5'.
   * A number is the blocks left, and one after a slash is the full strength. A word after # is a tag. The hex may be `off`.
   * Each side also gets a HI in its own left corner (A1, I13), since a side that runs out of units has lost.
   */
  south?: string;
  north?: string;
  /** `false` leaves out the corner units. */
  reserves?: boolean;
  /** `{ hill: 'E5 E6', rampart: 'E7 SW SE, E8 SE E' }` */
  terrain?: Record<string, string>;
  /** A whole battle to start from. Pieces and terrain given here replace its own, and rules are added to them. */
  scenario?: Scenario;
  rules?: RuleEntry[];
  first?: SideName;
  /** Hand sizes, 5 by default. */
  command?: BySide<number>;
  /** Banners needed to win, 9 by default. */
  banners?: BySide<number>;
  /** Dealt cards, besides those that the script plays. */
  cards?: BySide<CardName[]>;
  /** Fills the rest of each hand from the deck, not with plain section cards. */
  randomHands?: boolean;
  seed?: number;
}

export const PLAIN_CARDS: CardName[] = [
  'order-three-units-center',
  'order-three-units-left',
  'order-three-units-right',
  'coordinated-attack',
  'out-flanked',
  'order-two-units-center',
  'order-two-units-left',
  'order-two-units-right',
];
const SIDES = ['south', 'north'] as const;
const CORNERS = { south: 'A1', north: 'I13' };

export const listOf = (text: string) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

export function parsePiece(text: string) {
  const parts = /^([A-I]\d+|off) (\w+)(?:\+(\w+))?(?: (\d)(?:\/(\d))?)?((?: #[\w-]+)*)$/.exec(text);
  if (!parts) throw new Error(`"${text}" is not a piece.`);
  const [, hex, type, leader, left, full, tags] = parts;
  const isUnit = type === type.toUpperCase();
  return {
    hex,
    type: isUnit ? type : undefined,
    leader: isUnit ? leader : type,
    left: left ? Number(left) : undefined,
    full: full ? Number(full) : undefined,
    tags: tags.split(' #').slice(1),
  };
}

function piecesOf(setUp: SetUp, side: SideName) {
  const pieces = listOf(setUp[side] ?? '').map(parsePiece);
  if (setUp.reserves !== false && !pieces.some(({ hex }) => hex === CORNERS[side]))
    pieces.push(parsePiece(`${CORNERS[side]} HI`));
  return {
    units: pieces
      .filter(({ type }) => type)
      .map(({ hex, type, leader, full, tags }) => ({
        hex,
        type,
        tags,
        ...(leader && { leader }),
        ...(full && { blocks: full }),
      })),
    leaders: pieces.filter(({ type }) => !type).map(({ hex, leader, tags }) => ({ hex, name: leader, tags })),
  };
}

function terrainOf(terrain: Record<string, string>) {
  const rampart = (text: string) => ({ hex: text.split(' ')[0], sides: text.split(' ').slice(1) });
  return Object.fromEntries(
    Object.entries(terrain).map(([name, hexes]) => [
      name,
      name === 'rampart' ? listOf(hexes).map(rampart) : hexes.split(' '),
    ]),
  );
}

function fillHands(scenario: Scenario): void {
  const { deck } = buildBattle(scenario).battle;
  const dealt = (card: CardName) =>
    SIDES.flatMap((side) => scenario[side].cards ?? []).filter((other) => other === card);
  for (const side of SIDES) {
    const { cards = [], hand } = scenario[side];
    for (const card of PLAIN_CARDS)
      if (cards.length < hand && !cards.includes(card) && dealt(card).length < deck[CARD_NAMES.indexOf(card)])
        cards.push(card);
  }
}

/** `played` are the cards that each side must be holding. */
export function makeScenario(setUp: SetUp, played: BySide<CardName[]> = {}): Scenario {
  const base = setUp.scenario;
  const army = (side: SideName) => {
    const cards = [...(base?.[side].cards ?? []), ...(setUp.cards?.[side] ?? [])];
    const unmatched = [...cards];
    for (const card of played[side] ?? []) {
      if (unmatched.includes(card)) unmatched.splice(unmatched.indexOf(card), 1);
      else cards.push(card);
    }
    return {
      name: side,
      ...base?.[side],
      ...((!base || setUp[side] !== undefined) && piecesOf(setUp, side)),
      hand: setUp.command?.[side] ?? base?.[side].hand ?? 5,
      banners: setUp.banners?.[side] ?? base?.[side].banners ?? 9,
      cards,
    };
  };
  const scenario = {
    name: 'A test',
    ...base,
    first: setUp.first ?? base?.first ?? 'south',
    terrain: setUp.terrain ? terrainOf(setUp.terrain) : base?.terrain,
    south: army('south'),
    north: army('north'),
    rules: [...(base?.rules ?? []), ...(setUp.rules ?? [])],
  } as Scenario;
  if (!setUp.randomHands) fillHands(scenario);
  return scenario;
}
