// A front end with house rules, which uses none of our engine but the map. It puts each of its decisions to `advise`.
//
// Every unit moves up to two hexes, over any others, and then attacks a neighbour. Any unit may evade to any free hex beside it.
// Swords always hit. For a flag the attacker pushes the defender to any free hex, and may follow. Nobody battles back.
// Hands are of seven cards from an endless deck, and one card is the club's own: it orders any two units.
import { distance, FACE_NAMES, HEX_COUNT, hexName, parseHex, Rng } from '../../env/index.ts';

const FIGURES = { HI: [5, 'red', 4], MI: [4, 'blue', 4], AX: [3, 'green', 4], MC: [3, 'blue', 3] };
const TROOPS = { 'order-heavy-troops': 'red', 'order-medium-troops': 'blue', 'order-light-troops': 'green' };
const CARDS = [...Object.keys(TROOPS), 'any two'];
const ORDERS = 2;
const BANNERS = 3;
const HEXES = Array.from({ length: HEX_COUNT }, (_, hex) => hexName(hex));
const END = { type: 'end' };

const army = (name, row) => ({
  name,
  hand: 4,
  banners: BANNERS,
  units: ['AX', 'MI', 'HI', 'HI', 'MC'].map((type, place) => ({ type, hex: `${row}${5 + place}` })),
});
const SCENARIO = { name: 'Club night', first: 'south', south: army('Reds', 'C'), north: army('Blues', 'G') };

const gap = (one, other) => distance(parseHex(one), parseHex(other));
const setsOf = (items, size) =>
  size === 0 ? [[]] : items.flatMap((item, at) => setsOf(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

/** Each of `players` takes a question and gives the index of an option. Returns the winner, if there is one in time. */
export async function playAtClub(players, seed: number, lastTurn = 60) {
  const rng = new Rng(seed);
  const sides = ['south', 'north'];
  let units = sides.flatMap((side) =>
    SCENARIO[side].units.map((unit) => ({ ...unit, side, blocks: FIGURES[unit.type][2] })),
  );
  const hands = Object.fromEntries(sides.map((side) => [side, Array.from({ length: 7 }, () => rng.pick(CARDS))]));
  const banners = { south: 0, north: 0 };
  const turns = { south: 0, north: 0 };
  let card: string | undefined;

  const at = (hex) => units.find((unit) => unit.hex === hex);
  const movesOf = ({ hex: from }, hexes) =>
    HEXES.filter((to) => !at(to) && gap(from, to) <= hexes).map((to) => ({ type: 'move', from, to }));
  async function decide(bot, decision, options, combat?) {
    const hand = hands[bot].filter((name) => name in TROOPS);
    const position = structuredClone({ units, leaders: [], hand, card, banners, turns, combat });
    return options[await players[bot]({ type: 'advise', scenario: SCENARIO, bot, position, decision, options })];
  }

  async function playCard(side) {
    const own = units.filter((unit) => unit.side === side);
    const orders = (some) =>
      setsOf(some, Math.min(ORDERS, some.length)).map((set) => ({ type: 'orders', hexes: set.map(({ hex }) => hex) }));
    const options = [...new Set(hands[side])].flatMap((name) =>
      name in TROOPS ? [{ type: 'card', card: name }] : orders(own),
    );
    let chosen = await decide(side, 'card', options);
    card = chosen.card;
    hands[side][hands[side].indexOf(card ?? 'any two')] = rng.pick(CARDS);
    if (card) chosen = await decide(side, 'order', orders(own.filter(({ type }) => FIGURES[type][1] === TROOPS[card])));
    for (const hex of chosen.hexes) at(hex).ordered = true;
  }

  async function fight(attacker, defender) {
    const combat = { from: attacker.hex, to: defender.hex };
    const stand = { type: 'choice', choice: 'stand' };
    const { to: refuge } = await decide(defender.side, 'respond', [stand, ...movesOf(defender, 1)], combat);
    const faces = Array.from({ length: FIGURES[attacker.type][0] }, () => rng.pick(FACE_NAMES));
    attacker.fought = true;
    defender.blocks -= faces.filter(
      (face) => face === FIGURES[defender.type][1] || (face === 'sword' && !refuge),
    ).length;
    if (defender.blocks <= 0) {
      units = units.filter((unit) => unit !== defender);
      banners[attacker.side]++;
    } else if (refuge) defender.hex = refuge;
    else if (faces.includes('flag') && movesOf(defender, 1).length > 0)
      defender.hex = (await decide(attacker.side, 'retreat', movesOf(defender, 1), combat)).to;
    if (at(combat.to) || banners[attacker.side] === BANNERS) return;
    attacker.hex =
      (await decide(attacker.side, 'advance', [END, { type: 'move', ...combat }], combat)).to ?? attacker.hex;
  }

  for (let turn = 0; turn < lastTurn; turn++) {
    const side = sides[turn % 2];
    await playCard(side);
    for (;;) {
      const moves = units.filter(({ ordered, moved }) => ordered && !moved).flatMap((unit) => movesOf(unit, 2));
      const { from, to } = await decide(side, 'moves', [END, ...moves]);
      if (!from) break;
      Object.assign(at(from), { hex: to, moved: true });
    }
    for (;;) {
      const attacks = units
        .filter(({ ordered, fought }) => ordered && !fought)
        .flatMap(({ hex: from }) =>
          units
            .filter((foe) => foe.side !== side && gap(from, foe.hex) === 1)
            .map(({ hex: to }) => ({ type: 'attack', from, to })),
        );
      const { from, to } = await decide(side, 'battles', [END, ...attacks]);
      if (!from) break;
      await fight(at(from), at(to));
      if (banners[side] === BANNERS) return side;
    }
    units = units.map(({ ordered: _ordered, moved: _moved, fought: _fought, ...unit }) => unit);
    turns[side]++;
    card = undefined;
  }
  return undefined;
}
