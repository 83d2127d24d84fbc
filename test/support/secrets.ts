import { deepStrictEqual } from 'node:assert';
import { CARD_NAMES, type Game, opponent, parseSide, type Rng, resample, type SideName } from '../../env/index.ts';
import { DECK_STREAM, DICE_STREAM } from '../../env/state/table-state.ts';
import { must } from './invariants.ts';

const CARDS = [...CARD_NAMES.keys()];
const copies = (count: (card: number) => number) => CARDS.flatMap((card) => new Array(count(card)).fill(card));

/** Exchanges a card in a side's hand with one in the pile. */
export function swapCard({ state }: Game, side: number, held: number, drawn: number): void {
  state.addToHand(side, held, -1);
  state.addToPile(held, 1);
  state.addToPile(drawn, -1);
  state.addToHand(side, drawn, 1);
}

/** The same game but for all that `side` cannot see: the other hand, and every die and draw to come. */
export function disguise(game: Game, side: SideName, rng: Rng): Game {
  const twin = game.clone();
  const { state } = twin;
  const other = opponent(parseSide(side));
  for (const card of copies((each) => state.inHand(other, each) - state.known(other, each)))
    if (state.pileSize > 0) swapCard(twin, other, card, rng.pick(copies((each) => state.inPile(each))));
  for (const stream of [DICE_STREAM, DECK_STREAM]) state.keyStream(stream, rng.bits(), rng.bits());
  // Another hand would have had other options.
  if (state.chooser === other && !state.isOver) state.offer(0);
  return twin;
}

/** Returns a game resampled from the side's view, having checked that it gives the same view. */
export function checkSecrets(game: Game, side: SideName, rng: Rng): Game {
  const view = game.view(side);
  const twin = disguise(game, side, rng);
  deepStrictEqual(twin.view(side), view);
  must(view.legal.length === 0 || side === game.toAct, 'only the side to act sees options');
  const draws = game.history(side).filter((event) => event.type === 'draw');
  must(
    draws.every((draw) => 'card' in draw === (draw.side === side)),
    'a side sees its own draws and no others',
  );
  const possible = resample(game.look(side), rng);
  deepStrictEqual(possible.view(side), view);
  return possible;
}
