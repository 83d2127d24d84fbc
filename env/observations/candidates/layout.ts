// What each number of the encoding means. "Own" is the side whose view it is.
// Harm is the mean of two exact figures for a roll: the share of the target's blocks that it takes, and its chance of
// eliminating the target. Gain is harm done less harm expected from the battle back.

export const DECISIONS = {
  choosingCard: 'The decision is which card to play',
  ordering: 'It is whom to order or rally',
  choosingMover: 'It is who moves next',
  moving: 'It is where to move',
  choosingAttacker: 'It is who attacks next',
  attacking: 'It is whom to attack',
  responding: 'It is whether to stand, evade or strike first',
  strikingBack: 'It is whether to battle back',
  flagged: 'It is how many flags to ignore',
  withdrawing: 'It is where to retreat or evade',
  advancing: 'It is whether to advance',
  otherDecision: 'It is anything else, such as a waypoint or the question of a special rule',
};

/** Each of these is given twice, as `own…` and as `enemy…`. */
const SIDE_FEATURES = {
  Banners: 'Share of its banner target won',
  Closeness: '1 over the banners that it still needs',
  Wear: 'Shares of blocks that its units on the board have lost, summed',
  Weak: 'Units with one block left',
  Strength: 'Close-combat dice of its units, weighted by the blocks left',
  Leaders: 'Leaders on the board',
  LoneLeaders: 'Leaders with no unit',
  Inspired: 'Share of units with a leader in or next to their hex',
  Supported: 'Share of units next to two friends',
  Cornered: 'Shares of closed hexes behind its units in contact, summed',
  Rank: "Its units' mean distance from their baseline",
  ChanceNow: 'Best gain of each unit without moving, summed',
  ChanceSoon: 'Best gain of each unit after a move, summed',
  Objectives: 'Open objectives, weighted by how near a taker is',
  Counters: "Mean level of its special rules' counters",
  Hand: 'Cards in hand',
};

export function forSide<Prefix extends string, Name extends string>(prefix: Prefix, features: Record<Name, string>) {
  const entries = Object.entries(features).map(([name, meaning]) => [prefix + name, meaning]);
  return Object.fromEntries(entries) as Record<`${Prefix}${Name}`, string>;
}

export const CONTEXT_FEATURES = {
  ...DECISIONS,
  ...forSide('own', SIDE_FEATURES),
  ...forSide('enemy', SIDE_FEATURES),
  ownTurn: "It is the own side's turn",
  turn: 'Player-turns begun, over 100',
  gap: 'Mean distance from an own unit to the nearest enemy',
  ordersLeft: 'Orders still to give',
  movesLeft: 'Ordered pieces that may still move; negative if they are the enemy’s',
  readyNow: 'Best gain without moving of each unit that may still attack, summed; negative if they are the enemy’s',
  readySoon: 'The same, counting the moves that are left',
  attackOwed: 'A special rule penalises the own side unless it attacks this turn',
  sectionCards: 'Orders that the section cards in hand give',
  otherCards: 'Other cards in hand',
  firstStrike: 'First Strike is in hand',
};

export const ROW_FEATURES = {
  // The kind of action.
  stops: 'Done, decline or stand',
  evades: 'Evade, or leave the board',
  accepts: 'Battle back, advance, or yes to a special rule',
  special: 'A special action',
  card: 'Plays a card',
  enemyPiece: "The piece described is the enemy's",

  // The piece that the action orders, moves, or fights with.
  leader: 'It is a leader',
  attached: 'It is a unit with a leader, or a leader with a unit',
  blocks: 'Its blocks',
  weak: 'It has one block left',
  dice: 'Its close-combat dice',
  speed: 'Its move',
  range: 'Its range',
  armour: 'Swords and flags that it ignores',
  evasive: 'Share of the enemy that it may evade from',
  worth: 'Banners that it is worth beyond one, and 1 more if it must fall for a win',
  pilum: 'It has a pilum',
  troubled: 'It bears any other mark, such as panic or disorder',

  // The hex where it would then stand.
  rank: 'Distance from its baseline',
  flank: 'Distance from the middle of the board',
  gap: 'Distance to the nearest enemy unit',
  approach: 'How much nearer to the enemy the move brings it',
  contact: 'Enemy units next to it',
  friends: 'Friendly pieces next to it',
  supported: 'At least two of them',
  inspired: 'A leader is in or next to the hex; for a leader, the units that he would inspire',
  cornered: 'Share of the two hexes behind it that are closed',
  cover: 'The ground limits dice or protects',
  marsh: 'The ground is marsh',
  objective: 'Nearness of an open objective that it can take',
  guard: "Nearness of one of the enemy's",

  // Prospects there, on open ground. For a card: summed over the units that it would best order.
  threatNow: 'Harm that enemies could do to it without moving',
  threatSoon: 'Harm that further enemies could do after a move',
  chanceNow: 'Its best gain without moving',
  chanceSoon: 'Its best gain after a move',

  // The roll that the action makes or faces, or the best attack that it opens, by exact odds.
  fights: 'There is a close combat',
  fires: 'There is a shot',
  damage: "Expected share of the enemy unit's blocks removed",
  kill: 'Chance of eliminating it',
  push: 'Chance of more flags than it can ignore',
  loss: 'Expected share of own blocks lost',
  death: 'Chance of being eliminated',
  decisive: 'Chance of winning the last banner, less that of giving it up',
  targetLed: 'The enemy unit has a leader',
  targetCornered: 'Share of the two hexes behind it that are closed',
  retreat: 'Hexes of retreat accepted',

  // A card or a special action.
  orders: 'Units that it would order',
  orderedDice: 'Their close-combat dice',
  extraDice: 'Dice that it adds to each attack',
  tactic: 'It is not a section card',
  spare: 'Other cards in hand for the same sections',
  heals: 'Blocks that it could restore',
  releases: 'It releases a held force',
};

export function positions<Name extends string>(
  features: Record<Name, string>,
  first = 0,
): Readonly<Record<Name, number>> {
  return Object.fromEntries(Object.keys(features).map((name, index) => [name, first + index])) as Record<Name, number>;
}

export const CONTEXT = positions(CONTEXT_FEATURES);
export const ROW = positions(ROW_FEATURES);
export const CONTEXT_SIZE = Object.keys(CONTEXT_FEATURES).length;
export const ROW_SIZE = Object.keys(ROW_FEATURES).length;

/** Features are scaled to be about 1 when they matter, and never pass this either way. */
export const FEATURE_LIMIT = 4;

/** One vector of features within a larger array. */
export class Line {
  data: Float32Array;
  at = 0;

  constructor(size = 0) {
    this.data = new Float32Array(size);
  }

  set(feature: number, value: number): void {
    this.data[this.at + feature] = Math.max(-FEATURE_LIMIT, Math.min(FEATURE_LIMIT, value));
  }

  add(feature: number, value: number): void {
    this.set(feature, this.data[this.at + feature] + value);
  }

  raise(feature: number, value: number): void {
    this.set(feature, Math.max(this.data[this.at + feature], value));
  }

  flag(feature: number, isTrue: boolean): void {
    this.data[this.at + feature] = +isTrue;
  }
}
