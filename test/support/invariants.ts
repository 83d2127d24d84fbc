// What holds at every decision of every game. `checkPosition` is cheap enough to run at each step of millions.
import { deepStrictEqual } from 'node:assert';
import { CARD_KINDS, FIRST_STRIKE_CARD } from '../../env/board/cards.ts';
import { HEX_COUNT, OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, opponent } from '../../env/board/side.ts';
import { LEADERS, MACHINES } from '../../env/board/types.ts';
import { ACTION_COUNT, type Game, SIDE_NAMES, type State } from '../../env/index.ts';

export function must(holds: boolean, claim: string): void {
  if (!holds) throw new Error(`It should hold that ${claim}.`);
}

/** Returns how many of the side's pieces are on the board. */
function checkArmy(state: State, side: number): number {
  const { firstPiece, endPiece, rules, armies, hooks } = state.battle;
  let units = 0;
  let gone = 0;
  let mayHaveLeft = 0;
  for (let piece = firstPiece[side]; piece < endPiece[side]; piece++) {
    const { is, blocks: full } = state.profile(piece);
    const hex = state.hexOf(piece);
    const blocks = state.blocks(piece);
    if (hex === OFF_BOARD) {
      must(blocks === 0 && !state.isOrdered(piece), 'a piece off the board has no blocks and no order');
      gone++;
      if (is & (LEADERS | MACHINES)) mayHaveLeft++;
      continue;
    }
    must(blocks >= 1 && blocks <= full, 'a piece has from one block to its full strength');
    must((is & LEADERS ? state.leaderAt(hex) : state.unitAt(hex)) === piece, 'a piece is in its hex');
    must(!(state.terrainAt(hex).impassableTo & is), 'no piece stands on ground impassable to it');
    if (is & LEADERS) must(state.sideOf(state.pieceAt(hex)) === side, 'no hex holds both sides');
    else units++;
  }
  must(units === state.unitsLeft(side), 'the count of units is right');
  const banners = state.banners(opponent(side));
  if (rules.size === 0) must(banners <= gone && banners >= gone - mayHaveLeft, 'each piece eliminated gave one banner');
  const hasLost = units === 0 || (banners >= armies[opponent(side)].banners && hooks.barsVictory.length === 0);
  const hasBrokenOut = state.battle.exits.length > 0 && state.banners(side) >= armies[side].banners;
  if (hasLost && hasBrokenOut) must(state.isOver, 'the game ends when the last unit leaves');
  else if (hasLost) must(state.isOver && state.outcome !== side, 'a beaten side has lost, or drawn');
  else if (rules.size === 0) must(!state.isOver || state.outcome === side, 'only a beaten side loses');
  return endPiece[side] - firstPiece[side] - gone;
}

function checkBoard(state: State): void {
  let standing = checkArmy(state, 0) + checkArmy(state, 1);
  for (let hex = 0; hex <= HEX_COUNT; hex++)
    if (!state.isEmpty(hex)) standing -= state.unitAt(hex) !== NONE && state.leaderAt(hex) !== NONE ? 2 : 1;
  must(standing === 0, 'the hexes hold those pieces and no others');
}

function checkCards(state: State): void {
  let pile = 0;
  let south = 0;
  let north = 0;
  for (let card = 0; card < CARD_KINDS; card++) {
    const inPile = state.inPile(card);
    const inSouth = state.inHand(0, card);
    const inNorth = state.inHand(1, card);
    const out = state.discarded(card) + (card === state.playedCard ? 1 : 0);
    must(inPile + inSouth + inNorth + out === state.battle.deck[card], 'every card is in one place');
    must((inPile | state.discarded(card) | state.known(0, card) | state.known(1, card)) >= 0, 'no count is negative');
    must(state.known(0, card) <= inSouth && state.known(1, card) <= inNorth, 'a known card is held');
    pile += inPile;
    south += inSouth;
    north += inNorth;
  }
  must(pile === state.pileSize && south === state.handSize(0) && north === state.handSize(1), 'the sizes are right');
  const southShort = state.fullHand(0) - south;
  const northShort = state.fullHand(1) - north;
  must(southShort >= 0 && northShort >= 0, 'no hand is over its size');
  const played = state.playedCard === NONE ? 0 : 1;
  must((state.active === 0 ? southShort : northShort) >= played, 'a played card has left the hand');
  must(southShort + northShort <= played + state.battle.deck[FIRST_STRIKE_CARD], 'only cards of this turn are missing');
}

const lastOffered = new Float64Array(ACTION_COUNT);
let decisions = 0;

function checkOptions(state: State): void {
  const least = state.askAlways ? 1 : 2;
  must(state.isOver ? state.optionCount === 0 : state.optionCount >= least, 'a live game has a choice, and no other');
  decisions++;
  for (let index = 0; index < state.optionCount; index++) {
    must(lastOffered[state.option(index)] < decisions, 'the options are distinct actions');
    lastOffered[state.option(index)] = decisions;
  }
}

export function checkPosition(state: State): void {
  checkBoard(state);
  checkCards(state);
  checkOptions(state);
}

export function checkSame({ state: one }: Game, { state: other }: Game, claim: string): void {
  for (let cell = 0; cell < one.cells.length; cell++) must(one.cells[cell] === other.cells[cell], claim);
}

/** The log accounts for every block and banner. */
export function checkLedger(game: Game): void {
  const { state } = game;
  const blocks = state.battle.profiles.map((profile) => (profile.startHex === OFF_BOARD ? 0 : profile.blocks));
  const banners = { south: 0, north: 0 };
  const kills = { south: 0, north: 0 };
  for (const event of game.events()) {
    if (event.type === 'loss') blocks[event.piece] -= event.blocks;
    else if (event.type === 'entered') blocks[event.piece] += state.profile(event.piece).blocks;
    else if (event.type === 'rally') blocks[event.piece]++;
    else if (event.type === 'banners') banners[event.side] += event.banners;
    else if (event.type === 'roll') must(event.faces.length > 0, 'a roll has dice');
    if (event.type === 'eliminated') kills[SIDE_NAMES[opponent(state.sideOf(event.piece))]]++;
    if (event.type === 'left' || (event.type === 'eliminated' && state.battle.isLeader(event.piece)))
      blocks[event.piece] = 0;
  }
  deepStrictEqual(
    blocks,
    blocks.map((_, piece) => state.blocks(piece)),
  );
  deepStrictEqual(banners, game.view('south').banners);
  if (state.battle.rules.size === 0) deepStrictEqual(banners, kills);
  const ends = game
    .events()
    .flatMap((event, place, all) => (event.type === 'end' ? [[event.result, all.length - place]] : []));
  deepStrictEqual(ends, game.result ? [[game.result, 1]] : [], 'Nothing happens after the end.');
}
