// Rules with other parameters than the battles give them, and in awkward company.
import { describe, expect, test } from 'vitest';
import { buildBattle, type Game, HEX_COUNT, hexName, type RuleEntry } from '../../../env/index.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play, type SetUp, table } from '../../support/table.ts';
import { firings } from './sheet.ts';

const SOUTH = { side: 'south' };
const BLOW = 'D7 attacks E7';
const under = (rules: RuleEntry | RuleEntry[], south: string, north = '', more: SetUp = {}) => ({
  rules: [rules].flat(),
  south,
  north,
  ...more,
});
const held = (tag: string, more = {}) => ({ rule: 'held-back', id: tag, pieces: { tag }, cards: 'rally', ...more });
const sweep = (more = {}) => ({ rule: 'sweep', units: { side: 'south', except: { hex: 'A1' } }, ...more });
const tempers = (more = {}) => ({ rule: 'tempers', ...more });
const pilum = (side: string, more = {}) => ({ rule: 'pilum', units: { side }, ...more });
const FREE_ATTACKS = { rule: 'free-attacks', units: SOUTH };
const NORTH_FIRST = { first: 'north' } as const;

// biome-ignore format: a table
describe('a reading that is a parameter', () => table([
  ['objectives may ignore a retreat', under({ rule: 'objective-hexes', units: SOUTH, hexes: ['C7', 'E7'], withdrawals: false }, 'D7 HI, D6 HI', 'E7 HI 2'), `
    orders D7 D6; ${BLOW} [red green*4]; battle back [flag green*4]; retreat C7; ? banners 0-0; D6 attacks E7 [red green*4]; advance; ? banners 2-0`],
  ['forward-only may spare bonus attacks', under({ rule: 'forward-only', units: SOUTH, rolls: 'attack' }, 'D7 HI+leader', 'E7 MI 1, E6 HI'), `
    card line-command; orders D7; ${BLOW} [blue green*4]; advance; ? options attack E6, decline`],
  ['or copies', under({ rule: 'forward-only', units: SOUTH, copies: false }, 'D7 HI', '', NORTH_FIRST), 'card line-command; pass; south: card counter-attack; orders D7; D7 moves C7'],
  ["a special order's die may be kept from the bonus attack", under({ rule: 'special-order', units: SOUTH, inBonusAttack: false }, 'D7 HI+leader', 'E7 MI 1, E6 HI'), `
    special-order; ${BLOW} [blue green*5]; advance; attack E6; stand [green*5]`],
  ['a sweep may move nobody', under(sweep({ mustMove: false }), 'C7 LC'), 'sweep; done; ? decision card'],
  ['or not count as a move', under(sweep({ countsAsMoved: false }), 'B7 LC', 'E7 HI'), 'sweep; select B7; move C7; done; C7 attacks E7 [red red]'],
  ['a re-roll may spare evaders', under({ rule: 'reroll', units: SOUTH, againstEvaders: false }, 'D7 HI', 'E7 LI'), `${BLOW}; evade [green sword flag red red]; ? E7 LI 3`],
  ['closed hexes may keep leaders out', under({ rule: 'closed-hexes', units: SOUTH, leaders: SOUTH, hexes: 'E7' }, 'D7 leader'), 'orders D7; select D7; ? can move E8; ? cannot move E7'],
  ['a flag may be ignored in close combat only', under({ rule: 'ignore-flags', units: { hex: 'E7' }, againstFire: false }, 'D7 HI, E5 LB', 'E7 HI'), `
    orders D7 E5; ${BLOW} [flag green*4]; ignore 1; decline; E5 attacks E7 [flag green]; ? decision retreat`],
  ['or refused there only', under({ rule: 'ignore-flags', units: { hex: 'E7' }, againstFire: false, compulsory: true }, 'D7 HI, E5 LB', 'E7 HI'), `
    orders D7 E5; ${BLOW} [flag green*4]; decline; E5 attacks E7 [flag green]; ? decision retreat`],
  ['a short retreat may answer close combat only', under({ rule: 'short-retreat', units: {}, againstFire: false }, 'C7 LI, D5 HI', 'E7 HC, E5 HI'), `
    orders C7 D5; C7 attacks E7 [flag green]; ? options retreat G6, retreat G7, retreat G8; retreat G8; D5 attacks E5 [flag green*4]; ? can retreat G5, retreat H5`],
  ['a retreat distance may need blocks', under({ rule: 'retreat-distance', units: {}, hexes: 2, minBlocks: 4 }, 'D7 HI, D3 HI', 'E7 HI, E3 HI'), `
    orders D7 D3; ${BLOW} [flag green*4]; retreat G7; decline; D3 attacks E3 [flag red green*3]; ? options retreat F2, retreat F3`],
  ['a pilum may be kept', under(pilum('south', { compulsory: false }), 'D7 HI', 'E7 HI'), `${BLOW}; ? options throw, decline; decline; stand [green*5]; ? marks D7 pilum`],
  ['or thrown only in defence', under(pilum('south', { whenAttacking: false }), 'D7 HI', 'E7 HI'), `${BLOW} [green*5]; decline; pass; E7 attacks D7 [red] [green*5]`],
  ['the trumpets may sound every turn', under(tempers({ testsOnce: false }), 'C7 HI', 'E7 EL', NORTH_FIRST), '[4]; pass 2 [3]; ? marks E7 balked'],
  ['but only once in a move', under(tempers({ testsOnce: false }), 'D7 HI', 'G7 EL', NORTH_FIRST), 'G7 moves E7; via F7 [4]; ? E7 EL'],
  ['the test may wait for the end of the move', under(tempers({ testsAt: 'stop' }), 'D7 HI', 'G7 EL', NORTH_FIRST), 'G7 moves E7 [3]; ? marks E7 tested balked'],
  ['a free attack has no advance, and its unit then takes no order', under(FREE_ATTACKS, 'D7 MI, D8 MI', 'E7 EL 1, E8 MI'), [`
    ? options select D7, done; select D7; ? options attack E7; attack E7; stand [red green*3]; card order-medium-troops; ? options order D8, done`,
    (game) => expect(game.view('north').units.filter(({ resting }) => resting)).toMatchObject([{ hex: 'D7' }])]],
  ['a unit that forgoes it may be ordered', under(FREE_ATTACKS, 'D7 MI', 'E7 EL'), 'done; orders D7'],
  ['an unsteady beast may give support', under(tempers({ unsteadySupport: true }), 'D5 HI', 'E7 EL, E6 MI, F6 MI', NORTH_FIRST), '[3]; pass; D5 attacks E6 [flag green*4]; ignore 1'],
  ['the reply to a collision may be optional, and its flags count', under(tempers({ mustReply: false, replyFlags: true }), 'C7 HI', 'E7 EL, F7 MI', NORTH_FIRST), `
    [1] [1] [1] [green*4]; ? options battle back, decline; battle back [flag green*2]; ? decision rampage`],
]));

const VOLLEY = [pilum('south'), { rule: 'pilum-volley' }];
const MARIAN = { rule: 'ranged-fire', units: { hex: 'D7' } };

// biome-ignore format: a table
describe('rules together', () => table([
  ['a card releases only one of two forces, and the question shows which', under([held('one'), held('two')], 'C3 HI #one, C9 HI #two'), [
    'card rally', (game) => expect(game.view('south').decision?.piece).toBe('C3'), 'decline', (game) => expect(game.view('south').decision?.piece).toBe('C9'), 'release; ? ordered C9; ? marks C3 held']],
  ['the second force is not offered once the first is released', under([held('one'), held('two')], 'C3 HI #one, C9 HI #two'), 'card rally; release; ? ordered C3; pass; ? marks C9 held; ? turn 2'],
  ['any card can be the one that releases', under(held('one', { cards: 'first-strike' }), 'C3 HI #one'), 'card first-strike; release; ? ordered C3'],
  ["a held leader is not freed by another piece's move", under(held('one'), 'C3 HI, C3 leader #one, C9 HI'), 'C9 moves D9; pass 2; card rally; ? options release, decline'],
  ['a ban ends with the release of either force that shares an id', under([held('one'), held('two', { id: 'one' }), { rule: 'closed-hexes', units: SOUTH, hexes: 'D9', untilRelease: 'one' }], 'C3 HI #one, C9 HI #two'),
    'card rally; decline; release; C9 moves D9'],
  ['held units do not sweep', under([held('one'), sweep()], 'C3 LC #one, C9 LC'), 'sweep; ? options select C9'],
  ['nor do disordered ones', under([tempers(), sweep({ units: { type: 'LC' } })], 'D7 LC', 'E7 EL 1', NORTH_FIRST), '[2] [4] [1] [4]; pass; ? cannot sweep'],
  ['a beast that sweeps into earshot tests', under([tempers(), sweep()], 'A7 EL', 'E7 HI'), 'sweep; select A7; move C7; direct [3]; done; card order-heavy-troops; ? cannot order C7'],
  ['the view shows the special actions of the turn', under(sweep(), 'C7 LC'), ['sweep', (game) => expect(game.view('north').specialsTaken).toEqual(['sweep'])]],
  ['a special order does not get round a required card', under([{ rule: 'special-order', units: SOUTH }, { rule: 'required-card', side: 'south', cards: 'rally' }], 'C7 HI'), `
    ? options card rally; card rally; pass 2; ? can special-order`],
  ['a required card that is not in hand does not undo another', under(['rally', 'double-time'].map((cards) => ({ rule: 'required-card', side: 'south', cards })), 'C7 HI'), '? options card rally; card rally'],
  ["the last turn's penalty counts at a turn limit", under([{ rule: 'turn-limit', turns: 1 }, { rule: 'must-attack', side: 'north' }], 'C7 HI'), 'pass 2; ? result south'],
  ['the attacker throws his pilum first', under([pilum('north', { dice: 2 }), pilum('south')], 'D7 HI', 'E7 HI'), `${BLOW} [red] [sword green] [green*5]; ? D7 HI 3, E7 HI 3`],
  ['a defender driven off by one pilum keeps his own', under([pilum('south'), pilum('north')], 'D7 HI', 'E7 HI'), `${BLOW} [flag]; retreat F7; ? marks F7 pilum`],
  ['a unit armed by many entries throws once, by the last', under([...new Array(30).fill(pilum('south')), pilum('south', { dice: 3 })], 'D7 HI', 'E7 HI'), `${BLOW} [red*3] [green*5]`],
  ['a legion with missiles throws its volley', under([...VOLLEY, MARIAN], 'D7 HI', 'E7 HI'), `card darken-the-sky; ${BLOW} [red red]; ? marks D7`],
  ['or fires, once it is freed', under([...VOLLEY, MARIAN], 'D7 HI, E8 HI', 'E7 HI 1, F7 HI, D5 HI'), `
    card darken-the-sky; E8 attacks E7 [red red]; D7 attacks D5 [red]; attack D5 [red]; ? marks D7 pilum`],
  ["a volley on another card leaves that card's attack open", under([pilum('south'), { rule: 'pilum-volley', card: 'clash-of-shields' }], 'D7 HI', 'E7 HI'), `
    card clash-of-shields; select D7; ? options volley, decline; decline; attack E7 [green]; stand [green*7]`],
  ["and a section card's order too", under([pilum('south'), { rule: 'pilum-volley', card: 'order-two-units-center' }], 'D7 HI, D6 HI', 'E7 HI'), `
    card order-two-units-center; orders D6; D6 moves C6; ${BLOW} [red red]`],
  ['forward-only binds a longer move by where it ends', under({ rule: 'forward-only', units: SOUTH, cards: 'order-light-troops' }, 'C7 LI'), 'card order-light-troops; orders C7; select C7; ? can move D8, move E7; ? cannot move C8, move B7'],
  ['a beast that runs over an objective takes nothing', under([tempers(), { rule: 'objective-hexes', units: { side: 'north' }, hexes: 'D7' }], '', 'E7 EL 1', NORTH_FIRST), '[2] [4] [1]; ? D7 EL; ? banners 0-0'],
  ['disorder takes its die from a shot uphill, whichever rule comes first', under([tempers(), { rule: 'uphill-fire', dice: 3 }], 'D7 HI', 'E7 EL, F7 LI', { ...NORTH_FIRST, terrain: { hill: 'D7' } }), '[1] [1] [4]; F7 attacks D7 [red red]'],
  ['a shot uphill gives no dice to a unit that has none', under([{ ...MARIAN, movedDice: 0 }, { rule: 'uphill-fire', afterMoving: true }], 'D7 HI', 'G7 HI', { terrain: { hill: 'G7' } }), 'D7 moves E7; battles; ? options done'],
  ['lanes need no light infantry, and an impassable lane gives way to the next', under([tempers(), { rule: 'lanes', units: SOUTH, hexes: ['B6', 'C8'] }], 'B7 MI', 'C7 EL 1', { ...NORTH_FIRST, terrain: { river: 'B6' } }), '[2] [4] [1]; ? C8 EL'],
  ['a beast with no dice left makes no roll, and still meets the reply', under([tempers(), { rule: 'dice-by-strength', perBlock: 1 }], 'D7 HI', 'E7 EL 1', { ...NORTH_FIRST, terrain: { camp: 'E7' } }), '[2] [4] [1] [1] [green*4]'],
  ['a spike given twice is tried once', under([tempers(), { rule: 'spike' }, { rule: 'spike', killsOn: 6 }], '', 'E7 EL 1', NORTH_FIRST), '[2]; spike [5] [4] [1]; ? decision card'],
]));

/** Takes the last option until the pending path is settled. */
function followAnyPath(game: Game): void {
  while (['move', 'retreat', 'via'].includes(game.view('south').decision?.name ?? ''))
    game.step(game.legalActions().at(-1) as number);
}

test('a long move through twelve objectives scores each one on its path', () => {
  const hexes = 'E6 E8 D6 D7 F6 F7 E5 D5 F5 C7 G7 E7'.split(' ');
  const rules = [
    { rule: 'movement', pieces: SOUTH, hexes: 6 },
    { rule: 'objective-hexes', units: SOUTH, hexes },
  ];
  const game = play(under(rules, 'E7 LC'), ['E7 moves E6', followAnyPath]);
  const { path } = game.events().find(({ type }) => type === 'travel');
  expect(path).toHaveLength(6);
  expect(game.view('south').banners.south).toBe(new Set(path.filter((hex) => hexes.includes(hex))).size);
});

test('a free retreat of twelve hexes finds its way across a board of marsh', () => {
  const marsh = Array.from({ length: HEX_COUNT }, (_, hex) => hexName(hex)).join(' ');
  const rules = [
    { rule: 'free-retreat', units: {} },
    { rule: 'retreat-distance', units: {}, hexes: 6 },
  ];
  const game = play(under(rules, 'E1 HI', 'E2 MC 9/9', { terrain: { marsh } }), [
    'E1 attacks E2 [flag flag]',
    followAnyPath,
  ]);
  expect(game.events().flatMap(({ path = [] }) => path)).toHaveLength(12);
});

const problemsOf = (setUp: SetUp) => buildBattle(makeScenario(setUp)).problems.map(({ message }) => message);

test('a ban cannot wait for the release of an entry that holds nobody back', () => {
  const rules = [
    { rule: 'outflanked' },
    { rule: 'closed-hexes', units: SOUTH, hexes: 'D9', untilRelease: 'outflanked' },
  ];
  expect(problemsOf(under(rules, ''))).toEqual([expect.stringContaining('No "held-back" entry has the id')]);
});

test('more phases than the stack has room for are refused', () => {
  const phases = (count: number) => under(new Array(count).fill(tempers()), 'C7 EL');
  expect(problemsOf(phases(6))).toEqual([]);
  expect(problemsOf(phases(7))).toEqual([expect.stringContaining('at most 6 rules that act before the card')]);
});

test('a cap of no helmets fires only when a leader is there to be capped', () => {
  const count = (south: string) =>
    firings(under({ rule: 'helmet-cap', helmets: 0 }, south, 'E7 HI'), `${BLOW} [helmet*5]`).labels.length;
  expect([count('D7 HI'), count('D7 HI+leader')]).toEqual([0, 1]);
});
