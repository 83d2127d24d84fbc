// The log: a sentence for each event.

import type { FaceName, GameEvent, Result, Scenario } from '../../env/index.ts';
import { cardTitle } from '../../env/index.ts';
import { capitalised, counted, pieceName, shortName, spaced, titled } from './names.ts';

export type EventOf<Type> = Extract<GameEvent, { type: Type }>;

export interface Line {
  text: string;
  faces?: FaceName[];
  /** It changes the course of the battle. */
  isWeighty?: boolean;
}

const JOURNEYS = { move: 'moved', advance: 'advanced', retreat: 'retreated', evade: 'evaded', run: 'ran' };
const ATTACKS: Record<string, string> = {
  fire: 'fired at',
  'bonus-attack': 'made a bonus attack on',
  throw: 'threw a volley at',
};
const RESPONSES = { stand: 'stood', evade: 'chose to evade', 'first-strike': 'played First Strike' };
const DEEDS: Record<string, string> = {
  throw: 'threw its pilum',
  parry: 'had a hit parried',
  attack: 'took a free attack',
  spike: 'faced the driver’s spike',
  collision: 'fell into disorder in a collision',
  lane: 'let an elephant down a lane',
  'makes way': 'made way for an elephant',
  panic: 'panicked',
  rampage: 'began to rampage',
  veer: 'veered',
  balk: 'balked',
  steady: 'steadied',
  exit: 'broke through',
};
const HAPPENINGS: Record<string, string> = {
  release: 'the force was released',
  call: 'the force was called',
  grows: 'the hand grew',
  penalty: 'no attack was made, so the penalty is due',
  time: 'time ran out',
};
const TESTS: Record<string, string> = { trumpets: 'the trumpets', wounded: 'its wounds', spike: 'the spike' };

export function resultText(scenario: Scenario, result: Result): string {
  return result === 'draw' ? 'The battle is drawn' : `${scenario[result].name} wins`;
}

/** What a roll is for. */
export function rollText(scenario: Scenario, { purpose, piece, by }: EventOf<'roll'>): string {
  const [target, roller] = [piece, by].map((each) => (each === undefined ? '' : pieceName(scenario, each)));
  const texts: Record<string, string> = {
    fire: `${roller} shot`,
    attack: `${roller} rolled`,
    'bonus-attack': `${roller} rolled`,
    'battle-back': `${roller} battled back`,
    'first-strike': `${roller} struck first`,
    throw: `Pilum at ${target}`,
    're-roll': `${roller} rolled again`,
    'casualty-check': `Casualty check for ${target}`,
    escape: `${target} tried to slip past ${roller}`,
    rampage: `${roller} trampled ${target}`,
    marsh: `${target} waded into marsh`,
    orders: 'Dice for orders',
    rally: 'Dice for the rally',
  };
  return capitalised(texts[purpose] ?? `${spaced(purpose)}${target && ` against ${target}`}`);
}

function ruleText(scenario: Scenario, { rule, what, piece }: EventOf<'rule'>): string {
  if (piece === undefined)
    return what === rule ? `${titled(rule)} was declared` : `${titled(rule)}: ${HAPPENINGS[what] ?? what}`;
  const deed =
    DEEDS[what] ??
    (what.startsWith('takes ') ? `took the objective at ${what.slice(6)}` : `(${spaced(rule)}): ${what}`);
  return `${pieceName(scenario, piece)} ${deed}`;
}

function textOf(scenario: Scenario, event: GameEvent, before?: GameEvent): string | undefined {
  const who = 'piece' in event && event.piece !== undefined ? pieceName(scenario, event.piece) : '';
  switch (event.type) {
    case 'card':
      return `${scenario[event.side].name} played ${cardTitle(event.card)}${event.actsAs ? ` as ${cardTitle(event.actsAs)}` : ''}`;
    case 'order':
      return `Ordered: ${shortName(scenario, event.piece)} ${event.hex}`;
    case 'rally':
      return `${who} at ${event.hex} regained a block`;
    case 'travel':
      return `${who} ${JOURNEYS[event.how]} from ${event.from} ${event.path.at(-1) === 'off' ? 'off the field' : `to ${event.path.at(-1)}`}`;
    case 'attack':
      return `${who} at ${event.from} ${ATTACKS[event.kind] ?? 'attacked'} ${pieceName(scenario, event.target)} at ${event.to}`;
    case 'response':
      return `${who} ${RESPONSES[event.response]}`;
    case 'roll':
      return rollText(scenario, event);
    case 'number':
      return `${who} rolled ${event.value} on a d${event.sides} for ${TESTS[event.purpose] ?? spaced(event.purpose)}`;
    case 'flags':
      return event.ignored > 0
        ? `${who} ignored ${event.ignored} of ${counted(event.rolled, 'flag')}`
        : `${who} took ${counted(event.rolled, 'flag')}`;
    case 'loss': {
      const isBlocked = (before?.type === 'flags' || before?.type === 'travel') && before.piece === event.piece;
      return `${who} lost ${counted(event.blocks, 'block')}${isBlocked ? ', with no room to retreat' : ''}`;
    }
    case 'eliminated':
      return `${who} fell at ${event.hex}`;
    case 'entered':
      return `${who} entered the field at ${event.hex}`;
    case 'left':
      return `${who} left the field`;
    case 'banners':
      return `${scenario[event.side].name} ${event.banners < 0 ? 'lost' : 'gained'} ${counted(Math.abs(event.banners), 'banner')}`;
    case 'draw':
      return event.card && `${scenario[event.side].name} drew ${cardTitle(event.card)}`;
    case 'shuffle':
      return 'The discards were shuffled into the deck';
    case 'rule':
      return ruleText(scenario, event);
    case 'end':
      return resultText(scenario, event.result);
  }
}

const WEIGHTY = ['card', 'eliminated', 'banners', 'end'];

/** Orders that follow each other share a line. */
export function linesOf(scenario: Scenario, events: GameEvent[]): Line[] {
  const lines: Line[] = [];
  events.forEach((event, place) => {
    const text = textOf(scenario, event, events[place - 1]);
    if (!text) return;
    if (event.type === 'order' && events[place - 1]?.type === 'order')
      lines[lines.length - 1].text += text.replace('Ordered:', ',');
    else
      lines.push({
        text: capitalised(text),
        faces: event.type === 'roll' ? event.faces : undefined,
        isWeighty: WEIGHTY.includes(event.type),
      });
  });
  return lines;
}
