// Rule tests as data: a title, a set-up (see set-up.ts) and a script, played with `askAlways`.
//
//   table([
//     ['a flag drives a unit back', { south: 'D7 MI', north: 'E7 HI' }, `
//       D7 attacks E7 [flag red green*2]
//       ? options retreat F6, retreat F7; north: retreat F7; ? F7 HI 3`],
//   ]);
//
// Statements end at a semicolon or a new line. A script may also be a list of such texts and of functions of the game.
//
// An action is its text, such as `stand` or `move D7`. `north: stand` also checks who takes it. Each [bracket] after it is
// one roll that it must set off, with exactly those dice; any other roll fails the test. A number stands for a numbered die.
// `card rally` is dealt to the first side beforehand, and `north: card rally` to the side named.
//
// Short forms, each of which first ends the steps before its own. At the start of a turn they play a plain section card.
//   orders D7 D6 leader@D6   gives these orders and no more
//   D7 moves E7              also `leader@D7 moves E7`
//   D7 attacks E7            with dice after it, the defender stands
//   battles                  goes on to the battle step
//   pass                     ends the turn, or plays a whole turn with no orders; `pass 3` does so three times
//
// Checks:
//   ? north                  who is to act            ? decision retreat       the pending decision's name
//   ? options a, b           exactly these            ? can a, b / ? cannot a, b
//   ? E7 MI+leader 3, F7 leader, G7 empty             pieces; blocks may be left out
//   ? ordered D7 D6          exactly these units      ? marks E7 pilum         exactly these marks
//   ? banners 1-0            South's, then North's    ? result south           or north, draw, none
//   ? turn 3
import { expect, test } from 'vitest';
import { type CardName, createGame, type Game, type GameEvent, parseHex, type SideName } from '../../env/index.ts';
import { listOf, makeScenario, PLAIN_CARDS, parsePiece, type SetUp } from './set-up.ts';

export type { SetUp };
export type Script = string | (string | ((game: Game) => void))[];
export type Case = [title: string, setUp: SetUp, script: Script];

export const optionsOf = (game: Game) => game.legalActions().map((action) => game.describe(action));
const decisionOf = (game: Game) => game.view('south').decision?.name;
const pieceText = (word: string) => word.replace('@', ' ');

function parseStatement(text: string) {
  const [, side, words] = /^(?:(south|north): )?([^[]*)/.exec(text) as string[];
  const rolls = [...text.matchAll(/\[(.*?)\]/g)].map(([, faces]) =>
    faces.split(' ').flatMap((word) => {
      const [face, times = 1] = word.split('*');
      return new Array(Number(times)).fill(Number(face) || face);
    }),
  );
  return { text, side: side as SideName | undefined, words: words.trim(), rolls };
}

function checkPiece(game: Game, text: string): void {
  const { units, leaders } = game.view('south');
  const hex = text.split(' ')[0];
  const unit = units.find((piece) => piece.hex === hex);
  const found = { type: unit?.type, left: unit?.blocks, isLed: leaders.some((piece) => piece.hex === hex) };
  if (text.endsWith(' empty')) return void expect(found).toEqual({ isLed: false });
  const { type, leader, left = found.left } = parsePiece(text);
  expect(found).toEqual({ type, left, isLed: leader !== undefined });
}

function check(game: Game, text: string): void {
  const [name, ...words] = text.split(' ');
  const rest = words.join(' ');
  const { units, banners } = game.view('south');
  const checks: Record<string, () => void> = {
    south: () => expect(game.toAct).toBe('south'),
    north: () => expect(game.toAct).toBe('north'),
    decision: () => expect(decisionOf(game)).toBe(rest),
    options: () => expect(optionsOf(game).sort()).toEqual(listOf(rest).sort()),
    can: () => expect(optionsOf(game)).toEqual(expect.arrayContaining(listOf(rest))),
    cannot: () => expect(optionsOf(game).filter((option) => listOf(rest).includes(option))).toEqual([]),
    ordered: () => expect(units.flatMap(({ hex, ordered }) => (ordered ? [hex] : [])).sort()).toEqual(words.sort()),
    marks: () => expect(units.find(({ hex }) => hex === words[0])?.marks.sort()).toEqual(words.slice(1).sort()),
    banners: () => expect(`${banners.south}-${banners.north}`).toBe(rest),
    result: () => expect(game.result ?? 'none').toBe(rest),
    turn: () => expect(game.turn).toBe(Number(rest)),
  };
  if (checks[name]) checks[name]();
  else for (const piece of listOf(text)) checkPiece(game, piece);
}

/** Plays the first plain card in hand that can give all these orders. */
function playPlainCard(game: Game, pieces: string[]): void {
  const fits = (card: string) => {
    const trial = game.clone();
    return [card, ...pieces.map((piece) => `order ${pieceText(piece)}`)].every((action) => {
      if (!optionsOf(trial).includes(action)) return false;
      trial.step(action);
      return true;
    });
  };
  const card = PLAIN_CARDS.map((name) => `card ${name}`).find(fits);
  if (!card) throw new Error(`No plain card is on offer that orders [${pieces}].`);
  game.step(card);
}

function giveOrders(game: Game, pieces: string[]): void {
  if (decisionOf(game) === 'card') playPlainCard(game, pieces);
  for (const piece of pieces) game.step(`order ${pieceText(piece)}`);
  game.step('done');
}

function goOnTo(game: Game, decision: string, pieces: string[]): void {
  if (decisionOf(game) === 'card') giveOrders(game, pieces);
  while (decisionOf(game) !== decision) game.step('done');
}

function pass(game: Game): void {
  const { turn } = game;
  if (decisionOf(game) === 'card') playPlainCard(game, []);
  while (game.turn === turn && game.toAct) game.step(optionsOf(game).includes('done') ? 'done' : 'decline');
}

function act(game: Game, text: string, hasRolls: boolean): void {
  const [first, ...rest] = text.split(' ');
  if (first === 'orders') giveOrders(game, rest);
  else if (text === 'battles') goOnTo(game, 'battles', []);
  else if (first === 'pass') for (let turn = 0; turn < Number(rest[0] ?? 1); turn++) pass(game);
  else if (rest[0] === 'moves' || rest[0] === 'attacks') {
    goOnTo(game, rest[0] === 'moves' ? 'moves' : 'battles', [first]);
    game.step(`select ${pieceText(first)}`);
    game.step(`${rest[0].slice(0, -1)} ${rest[1]}`);
    if (hasRolls && decisionOf(game) === 'respond') game.step('stand');
  } else game.step(text);
}

/** Plays a script, failing at the first statement that does not hold, and gives the game as it then stands. */
export function play(setUp: SetUp, script: Script = ''): Game {
  const statements = [script]
    .flat()
    .flatMap<ReturnType<typeof parseStatement> | ((game: Game) => void)>((part) =>
      typeof part === 'string' ? (part.match(/[^;\s][^;\n]*/g) ?? []).map(parseStatement) : part,
    );
  const written = statements.filter((statement) => typeof statement !== 'function');
  const played = { south: [] as CardName[], north: [] as CardName[] };
  for (const { side = setUp.first ?? setUp.scenario?.first ?? 'south', words } of written)
    if (words.startsWith('card ')) played[side].push(words.slice(5) as CardName);

  const rolled: unknown[][] = [];
  let isSetUp = false;
  const game = createGame(makeScenario(setUp, played), {
    seed: setUp.seed,
    askAlways: true,
    dice: written.flatMap(({ rolls }) => rolls.flat()),
    onEvent(event: GameEvent, state) {
      // A scenario has no weakened units, so blocks come off as the first card is dealt.
      for (const { hex, left } of isSetUp ? [] : listOf(`${setUp.south ?? ''},${setUp.north ?? ''}`).map(parsePiece))
        if (left) state.setBlocks(state.unitAt(parseHex(hex) as number), left);
      isSetUp = true;
      if (event.type === 'roll') rolled.push(event.faces);
      if (event.type === 'number') rolled.push([event.value]);
    },
  });

  for (const statement of statements) {
    if (typeof statement === 'function') {
      statement(game);
      continue;
    }
    const { text, side, words, rolls } = statement;
    try {
      if (side) expect(game.toAct, 'the side to act').toBe(side);
      if (words.startsWith('? ')) check(game, words.slice(2));
      // Dice with no action before them are those rolled before the first decision.
      else if (words) act(game, words, rolls.length > 0);
      expect(rolled.splice(0), 'the rolls').toEqual(rolls);
    } catch (error) {
      (error as Error).message = `At "${text}" (options: ${optionsOf(game).join(', ')}): ${(error as Error).message}`;
      throw error;
    }
  }
  return game;
}

/** Makes a test of each case. */
export function table(cases: Case[]): void {
  for (const [title, setUp, script] of cases) test(title, () => void play(setUp, script));
}
