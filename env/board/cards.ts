/** How many of each card the standard deck holds. */
export const STANDARD_DECK = {
  'order-two-units-left': 3,
  'order-two-units-center': 4,
  'order-two-units-right': 3,
  'order-three-units-left': 3,
  'order-three-units-center': 4,
  'order-three-units-right': 3,
  'order-four-units-left': 1,
  'order-four-units-center': 1,
  'order-four-units-right': 1,
  'coordinated-attack': 2,
  'out-flanked': 2,
  'order-light-troops': 4,
  'order-medium-troops': 3,
  'order-heavy-troops': 2,
  'order-mounted-troops': 1,
  'leadership-any-section': 3,
  'inspired-left-leadership': 1,
  'inspired-center-leadership': 1,
  'inspired-right-leadership': 1,
  'clash-of-shields': 1,
  'counter-attack': 2,
  'darken-the-sky': 1,
  'double-time': 2,
  'first-strike': 1,
  'i-am-spartacus': 1,
  'line-command': 4,
  'move-fire-move': 2,
  'mounted-charge': 2,
  rally: 1,
} as const;

export type CardName = keyof typeof STANDARD_DECK;
export const CARD_NAMES = Object.keys(STANDARD_DECK) as CardName[];
export const CARD_KINDS = 29;

/** An index into `CARD_NAMES`. */
export type Card = number;

export function cardNamed(name: CardName): Card {
  return CARD_NAMES.indexOf(name);
}

export const ANY_SECTION_CARD = cardNamed('leadership-any-section');
export const COUNTER_ATTACK_CARD = cardNamed('counter-attack');
export const FIRST_STRIKE_CARD = cardNamed('first-strike');
export const SPARTACUS_CARD = cardNamed('i-am-spartacus');

const MIRRORED = CARD_NAMES.map((name) =>
  cardNamed(name.replace(/left|right/, (flank) => (flank === 'left' ? 'right' : 'left')) as CardName),
);

/** The card that acts on the same part of the board from the other chair. */
export function mirrored(card: Card): Card {
  return MIRRORED[card];
}

const matching = (pattern: RegExp) => CARD_NAMES.filter((name) => pattern.test(name));

/** The game's four kinds of command card. A rule may name one wherever it names cards. */
export const CARD_GROUPS = {
  section: matching(/-units-|coordinated-attack|out-flanked/),
  troop: matching(/-troops/),
  leadership: matching(/leadership/),
  tactic: CARD_NAMES.slice(cardNamed('clash-of-shields')),
};
export type CardGroup = keyof typeof CARD_GROUPS;

/** The cards that a name stands for: all of a group, or the one. */
export function cardsNamed(name: CardName | CardGroup): Card[] {
  return (CARD_GROUPS[name as CardGroup] ?? [name]).map(cardNamed);
}

/** A bit for each kind of card. */
export function cardSet(names: readonly (CardName | CardGroup)[]): number {
  return names.flatMap(cardsNamed).reduce((set, card) => set | (1 << card), 0);
}

/** Whether a set from `cardSet` holds the card. */
export function hasCard(set: number, card: Card): boolean {
  return card >= 0 && ((set >> card) & 1) === 1;
}

/** `clash-of-shields` as "Clash of Shields". */
export function cardTitle(card: CardName): string {
  const title = card.replace(/\b(?!of\b|the\b)\w/g, (letter) => letter.toUpperCase());
  return card === 'move-fire-move' || card === 'out-flanked' ? title : title.replaceAll('-', ' ');
}
