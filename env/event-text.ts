// A sentence for each event, which the guest sends to a front end and the page puts in its log.
import { compileBattle } from './battle/compile.ts';
import type { Piece } from './battle/profile.ts';
import { cardTitle } from './board/cards.ts';
import { SIDE_NAMES } from './board/side.ts';
import { TYPE_FIGURES } from './board/types.ts';
import type { Scenario } from './scenario.ts';
import type { GameEvent, Result } from './state/events.ts';
import { counted, spaced, titled } from './text.ts';

export type EventOf<Type> = Extract<GameEvent, { type: Type }>;

/** Where a piece stands, if the reader is to be told. */
type Locate = (piece: Piece) => string | undefined;

// A phrase begins with a regular verb in the plural, which gains an "s" for the singular.
const ATTACKS: Record<string, string> = { fire: 'fire at', throw: 'throw at' };
const RESPONSES = { stand: 'stand', evade: 'evade', 'first-strike': 'play First Strike' };
const BY_RULE: Record<string, string> = {
  throw: 'throw the pilum',
  parry: 'get a hit parried',
  attack: 'take a free attack',
  spike: "face the driver's spike",
  collision: 'fall into disorder in a collision',
  lane: 'let an elephant down a lane',
  'makes way': 'make way for an elephant',
  panic: 'panic',
  rampage: 'begin to rampage',
  veer: 'veer',
  balk: 'balk',
  steady: 'calm down',
  exit: 'break through',
};
const RULE_NEWS: Record<string, string> = {
  release: 'the force is released',
  call: 'the force is called',
  grows: 'the hand grows',
  penalty: 'no attack was made, so the penalty is due',
  time: 'time runs out',
};
const TESTS: Record<string, string> = { trumpets: 'the trumpets', wounded: 'its wounds', spike: 'the spike' };

export const profileOf = (scenario: Scenario, piece: Piece) => compileBattle(scenario).profiles[piece];

/** "heavy infantry", or a leader's name. */
export function shortName(scenario: Scenario, piece: Piece): string {
  const { type, leaderName } = profileOf(scenario, piece);
  return type === 'leader' ? leaderName : TYPE_FIGURES[type].title;
}

/** "Rome's heavy infantry on C7", or a leader's name in place of the first three words. */
export function pieceName(scenario: Scenario, piece: Piece, hex = 'off'): string {
  const { type, side } = profileOf(scenario, piece);
  const owner = type === 'leader' ? '' : `${scenario[SIDE_NAMES[side]].name}'s `;
  return `${owner}${shortName(scenario, piece)}${hex === 'off' ? '' : ` on ${hex}`}`;
}

export function resultText(scenario: Scenario, result: Result): string {
  return result === 'draw' ? 'The battle is drawn' : `${scenario[result].name} wins`;
}

function grammar(scenario: Scenario, locate?: Locate) {
  const name = (piece?: Piece) => (piece === undefined ? '' : pieceName(scenario, piece, locate?.(piece)));
  const isPlural = (piece?: Piece) => piece !== undefined && profileOf(scenario, piece).type === 'WA';
  return {
    name,
    does: (piece: Piece | undefined, phrase: string) =>
      `${name(piece)} ${isPlural(piece) ? phrase : phrase.replace(/^\w+/, '$&s')}`,
    is: (piece: Piece) => `${name(piece)} ${isPlural(piece) ? 'are' : 'is'}`,
  };
}

/** What a roll is for. */
export function rollText(scenario: Scenario, { purpose, piece, by }: EventOf<'roll'>, locate?: Locate): string {
  const { name, does } = grammar(scenario, locate);
  const target = name(piece);
  const texts: Record<string, string> = {
    fire: does(by, 'shoot'),
    attack: does(by, 'roll'),
    'bonus-attack': does(by, 'roll'),
    'battle-back': does(by, 'battle back'),
    'first-strike': does(by, 'strike first'),
    throw: `Pilum at ${target}`,
    're-roll': does(by, 'roll again'),
    'casualty-check': `Casualty check for ${target}`,
    escape: `${does(piece, 'attempt')} to slip past ${name(by)}`,
    rampage: `${does(by, 'trample')} ${target}`,
    marsh: does(piece, 'wade into marsh'),
    orders: 'Dice for orders',
    rally: 'Dice for the rally',
  };
  return texts[purpose] ?? `${titled(purpose)}${target && ` against ${target}`}`;
}

/** With no full stop, and for a roll without its faces. */
export function eventText(scenario: Scenario, event: GameEvent, locate: Locate): string {
  const { name, does, is } = grammar(scenario, locate);
  const army = 'side' in event ? scenario[event.side].name : '';
  switch (event.type) {
    case 'turn':
      return `Turn ${event.turn}: ${army}`;
    case 'card':
      return `${army} plays ${cardTitle(event.card)}${event.actsAs ? ` as ${cardTitle(event.actsAs)}` : ''}`;
    case 'order':
      return `${is(event.piece)} ordered`;
    case 'rally':
      return does(event.piece, 'regain a block');
    case 'travel': {
      const { piece, how, path } = event;
      const way = path.length > 1 ? ` by ${path.slice(0, -1).join(', ')}` : '';
      return `${does(piece, how)} ${path.at(-1) === 'off' ? 'off the board' : `to ${path.at(-1)}`}${way}`;
    }
    case 'attack':
      return `${does(event.piece, ATTACKS[event.kind] ?? 'attack')} ${name(event.target)}`;
    case 'response':
      return does(event.piece, RESPONSES[event.response]);
    case 'roll':
      return rollText(scenario, event, locate);
    case 'number':
      return `${does(event.piece, 'roll')} ${event.value} on a d${event.sides} for ${TESTS[event.purpose] ?? spaced(event.purpose)}`;
    case 'flags':
      return `${does(event.piece, event.ignored > 0 ? `ignore ${event.ignored} of` : 'take')} ${counted(event.rolled, 'flag')}`;
    case 'loss':
      return `${does(event.piece, 'lose')} ${counted(event.blocks, 'block')}`;
    case 'eliminated':
      return `${is(event.piece)} eliminated`;
    case 'entered':
      return does(event.piece, 'enter the board');
    case 'left':
      return does(event.piece, 'leave the board');
    case 'banners':
      return `${army} ${event.banners < 0 ? 'loses' : 'gains'} ${counted(Math.abs(event.banners), 'banner')}`;
    case 'draw':
      return `${army} draws ${event.card ? cardTitle(event.card) : 'a card'}`;
    case 'shuffle':
      return 'The discards are shuffled into the draw pile';
    case 'rule': {
      const { rule, what, piece } = event;
      if (piece === undefined)
        return `${titled(rule)}${what === rule ? ' is declared' : `: ${RULE_NEWS[what] ?? what}`}`;
      const phrase = what.startsWith('takes ') ? `take the objective on ${what.slice(6)}` : BY_RULE[what];
      return phrase ? does(piece, phrase) : `${name(piece)} (${spaced(rule)}): ${what}`;
    }
    case 'end':
      return resultText(scenario, event.result);
  }
}
