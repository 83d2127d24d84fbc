// The features that `tactics` puts after those of `candidates`. Harm and gain mean the same here.
import { CONTEXT_SIZE, forSide, positions, ROW_SIZE } from '../candidates/layout.ts';

/** Cards by what they do, with left and right alike. */
export const CARD_SORTS = {
  Sections: 'a section card, by its orders',
  Flank: 'a card for one flank',
  Light: 'Order Light Troops',
  Medium: 'Order Medium Troops',
  Heavy: 'Order Heavy Troops',
  Mounted: 'Order Mounted Troops or Mounted Charge',
  Leadership: 'a Leadership card',
  Line: 'Line Command',
  DoubleTime: 'Double Time',
  Clash: 'Clash of Shields',
  Counter: 'Counter Attack',
  Missiles: 'Darken the Sky or Move-Fire-Move',
  Dice: 'I Am Spartacus or Rally',
  Bonus: 'a card that adds dice',
};

function forCards<Prefix extends string>(prefix: Prefix, opening: string) {
  const entries = Object.entries(CARD_SORTS).map(([name, meaning]) => [prefix + name, `${opening} ${meaning}`]);
  return Object.fromEntries(entries) as Record<`${Prefix}${keyof typeof CARD_SORTS}`, string>;
}

const SIDE_FEATURES = {
  Units: 'Units on the board',
  Worn: 'Units with two blocks left',
  WeakNear: 'Units with one block left, by their nearness to the enemy',
  Front: 'Close-combat dice of its units, by their nearness to the enemy',
  Shooters: 'Units that could fire after a step',
  Line: 'Foot units that have a foot unit beside them',
  Danger1: 'The greatest danger to one of its units',
  Danger2: 'The next greatest',
  Danger3: 'The third',
  Dangers: 'All of them, summed',
  Doom1: 'The greatest chance that two attacks eliminate one of its units',
  Doom2: 'The next greatest',
  FarDangers: 'Dangers from enemies that need one more hex, summed',
  LeaderRisk: 'Dangers to units that carry a leader, and to lone leaders',
  BestSection: 'Best gains after a move of its three best units in one section',
  NextSection: 'The same in its next best section',
  Needs: 'Banners that it still needs',
};

export const MORE_CONTEXT_FEATURES = {
  ...forSide('own', SIDE_FEATURES),
  ...forSide('enemy', SIDE_FEATURES),
  ...forCards('holds', 'Cards in hand:'),
  bestCard: 'Best gains after a move of the units that one card in hand could order',
  nextCard: 'The same for the next best card',
  handReach: 'Mean close-combat dice that a card in hand could order',
  assaultsUnseen: 'Share of the unseen cards that add moves or dice',
  linking: 'The card in play orders a linked group',
  movesAgain: 'Its units have a second move to come',
  promised: 'Promise of the ordered units that may still move, summed',
};

export const MORE_ROW_FEATURES = {
  // The piece.
  mounted: 'It is mounted',
  elephants: 'It is elephants',
  wear: 'Share of its blocks lost',
  fierce: 'It has the extra die of a full-strength warrior',

  // The hex where it would then stand.
  danger: 'The worst close attack that an enemy could reach: its harm, less that of the battle back',
  nextDanger: 'The second worst',
  newDanger: 'The most by which such an attack beats the best one that its enemy has now',
  attackers: 'Enemy units that could attack it in close combat',
  doom: 'Chance that the two worst eliminate it',
  farDanger: 'The worst from an enemy that needs one more hex',
  fireDanger: 'Harm from fire',
  poised: 'Enemy units near it that have an attack to come this turn',
  openSides: 'Empty hexes next to it',
  shortfall: 'Blocks that one flag would cost it for want of room',
  firmness: 'Flags that it could ignore',
  backing: 'Friends nearby, by their strength and nearness',
  pressure: 'Enemies nearby, likewise',
  prey: 'Nearness of an enemy unit with one block left',
  props: 'Neighbours that are supported only because of it, more if enemies are near them',
  hems: 'Neighbours near the enemy whose last way back it closes',
  traps: 'Enemy units whose way back it closes',
  comrades: 'Ordered friends within two hexes',
  followers: 'Those that have still to move, and could come next to it',
  footLinks: 'Foot units next to it, if it is foot',
  leaderGap: 'Distance to the nearest own leader',
  cardsFor: 'Cards in hand that could order it there',
  commands: 'For a leader: best gains after a move of the units that he would inspire',

  // The best attack from there, on open ground.
  gain: 'Its gain, with the blocks lost to a blocked retreat',
  targetBlocks: "The target's blocks",
  targetDice: "The target's close-combat dice",
  targetChance: "The target's own best gain after a move",
  disarms: 'The danger that goes if the target falls or retreats, by the chance of that',
  followsUp: 'The chance of that, if the piece could then advance and attack again',
  helpers: 'Other ordered units that could attack the same target',

  // What the piece could do with a move. For a card: summed over the units that it would best order.
  promise: 'How much its best move or attack improves on doing nothing, by gain less half of danger',
  wantsToMove: 'How much its best move improves on staying',
  bestGain: 'The gain at the best move',
  bestKill: 'The chance of eliminating the target there',
  bestDanger: 'The danger there',
  bestFriends: 'The friends that it wins or loses there',
  boldGain: 'The most gain of any move',
  relief: 'The most danger that any move escapes',
  closing: 'The most hexes that any move brings it nearer to the enemy, by its dice',
  rallying: 'The most friends that any move wins it, up to two in all',

  // The first order of a linked group.
  takesCommand: 'It names the leader of a Leadership card',
  groupSize: 'Further units that could then be ordered',
  groupPromise: 'The promise of the whole group',

  ...forCards('is', 'It plays'),
};

export const MORE_CONTEXT = positions(MORE_CONTEXT_FEATURES, CONTEXT_SIZE);
export const MORE_ROW = positions(MORE_ROW_FEATURES, ROW_SIZE);
export const TACTICS_CONTEXT_SIZE = CONTEXT_SIZE + Object.keys(MORE_CONTEXT_FEATURES).length;
export const TACTICS_ROW_SIZE = ROW_SIZE + Object.keys(MORE_ROW_FEATURES).length;
