// A sentence for each event, which the guest sends to a front end and the page puts in its log.
import { compileBattle } from './battle/compile.ts';
import { cardTitle } from './board/cards.ts';
import { ruleTitle } from './rules/explain.ts';
import type { Scenario } from './scenario.ts';
import type { EventOf, GameEvent, Result } from './state/events.ts';
import { counted } from './text.ts';
import { numberClause, rollClause } from './words/dice.ts';
import { type Clause, pieceName, profileOf, sentenceOf } from './words/names.ts';

export type { EventOf } from './state/events.ts';
export { type Clause, pieceName, profileOf, sentenceOf, shortName } from './words/names.ts';

const ATTACKS: Record<string, string> = {
  fire: 'fire at',
  throw: 'throw the pilum at',
  'bonus-attack': 'make a bonus attack on',
};
const RESPONSES = { stand: 'stand', evade: 'choose to evade', 'first-strike': 'play First Strike' };
const LOSSES: Record<string, string> = {
  retreat: ' for want of room to retreat',
  marsh: ' in the marsh',
  'marsh-and-retreat': ' in the marsh and for want of room to retreat',
  rampage: ' to the trampling',
  rule: ' by a special rule',
};
const BY_RULE: Record<string, string> = {
  throw: 'use up the pilum',
  attack: 'take a free attack',
  spike: "face the driver's spike",
  panic: 'are now panicked',
  rampage: 'are now rampaging',
  veer: 'are now veering',
  balk: 'are now balked',
  steady: 'are now steady',
  exit: 'break out',
};

export function resultText(scenario: Scenario, result: Result): string {
  return result === 'draw' ? 'The battle is drawn' : `${scenario[result].name} wins`;
}

/** "to C5 by C6", for any journey. */
export function wayText({ path }: EventOf<'travel'>): string {
  const way = path.length > 1 ? ` by ${path.slice(0, -1).join(', ')}` : '';
  return `${path.at(-1) === 'off' ? 'off the board' : `to ${path.at(-1)}`}${way}`;
}

function flagsPhrase(scenario: Scenario, { piece, rolled, ignored, hexes }: EventOf<'flags'>): string {
  if (ignored === rolled) return `ignore ${counted(rolled, 'flag')}`;
  const { shortestRetreat, longestRetreat } = profileOf(scenario, piece);
  const length = `${hexes === shortestRetreat && hexes < longestRetreat ? 'at least ' : ''}${counted(hexes, 'hex', 'hexes')}`;
  return `must retreat ${length} for ${counted(rolled - ignored, 'flag')}${ignored > 0 ? ` after ignoring ${ignored}` : ''}`;
}

const crushedBy = (scenario: Scenario, { by, from }: { by?: number; from?: string }) =>
  by === undefined ? '' : ` under the blocked retreat of ${pieceName(scenario, by, from)}`;

function ruleClause(scenario: Scenario, { rule, what, piece, hex, by, from, side }: EventOf<'rule'>): Clause {
  const title = ruleTitle(scenario, rule);
  if (piece === undefined) {
    const army = side && scenario[side].name;
    const news: Record<string, string> = {
      release: `${army} spends the card on releasing the force that it held back`,
      call: `${army} spends the card on calling its ambush`,
      grows: `${army}'s hand grows`,
      penalty: `${army} has made no attack that counts, so the penalty is due`,
      lost: `${army} loses the objective on ${hex}`,
      time: 'Time runs out',
      [rule]: `${army} takes a special action`,
    };
    const key = what === `${hex} is lost` ? 'lost' : what;
    return { phrase: (army || what === 'time') && Object.hasOwn(news, key) ? news[key] : `${title}: ${what}` };
  }
  const name = pieceName(scenario, piece, hex);
  const byOther = {
    parry: `parry a sword hit on ${name}`,
    collision: `collide with ${name}, disordering it`,
    lane: `turn into a lane to pass ${name}`,
    'makes way': `are let through by ${name}`,
  }[what];
  if (by !== undefined && byOther) return { piece: by, hex: what === 'parry' ? undefined : from, phrase: byOther };
  const phrase = what.startsWith('takes ') ? `take the objective on ${what.slice(6)}` : BY_RULE[what];
  return typeof phrase === 'string' ? { piece, hex, phrase } : { phrase: `${name}: ${what}` };
}

/** Who did what where, and what came of it. */
export function clauseOf(scenario: Scenario, event: GameEvent): Clause {
  const army = 'side' in event && event.side ? scenario[event.side].name : '';
  const about = ({ piece, hex }: { piece: number; hex: string }, phrase: string) => ({ piece, hex, phrase });
  switch (event.type) {
    case 'turn':
      return { phrase: `Turn ${event.turn}: ${army}` };
    case 'card':
      return {
        phrase: `${army} plays ${cardTitle(event.card)}${event.actsAs ? ` as ${cardTitle(event.actsAs)}` : ''}`,
      };
    case 'order':
      return about(event, 'are ordered');
    case 'rally':
      return about(event, 'regain a block');
    case 'travel':
      return { piece: event.piece, hex: event.from, phrase: `${event.how} ${wayText(event)}` };
    case 'attack': {
      const target = pieceName(scenario, event.target, event.to);
      return { piece: event.piece, hex: event.from, phrase: `${ATTACKS[event.kind] ?? 'attack'} ${target}` };
    }
    case 'response':
      return about(event, RESPONSES[event.response]);
    case 'roll':
      return rollClause(scenario, event);
    case 'number':
      return numberClause(event);
    case 'flags':
      return about(event, flagsPhrase(scenario, event));
    case 'loss': {
      const cause = event.cause === 'crush' ? crushedBy(scenario, event) : (LOSSES[event.cause] ?? '');
      return about(
        event,
        `lose ${counted(event.blocks, 'block')}${cause}${event.left > 0 ? ` (${event.left} left)` : ''}`,
      );
    }
    case 'eliminated': {
      const cause = event.cause === 'trapped' ? ' for want of a way to evade' : crushedBy(scenario, event);
      return about(event, `are eliminated${cause}${event.worth === 0 ? ' for no banner' : ''}`);
    }
    case 'entered':
      return { piece: event.piece, phrase: `enter the board on ${event.hex}` };
    case 'left':
      return about(event, profileOf(scenario, event.piece).type === 'WM' ? 'are abandoned' : 'leave the battle');
    case 'banners': {
      const change = `${event.banners < 0 ? 'loses' : 'gains'} ${counted(Math.abs(event.banners), 'banner')}`;
      return { phrase: `${army} ${change}, and has ${event.total} of ${scenario[event.side].banners}` };
    }
    case 'draw':
      return { phrase: `${army} draws ${event.card ? cardTitle(event.card) : 'a card'}` };
    case 'shuffle':
      return { phrase: 'The discards are shuffled into the draw pile' };
    case 'rule':
      return ruleClause(scenario, event);
    case 'end':
      return { phrase: resultText(scenario, event.result) };
  }
}

/** The labels of the rule entries that had a say in the event. */
export function rulesIn(scenario: Scenario, event: GameEvent): string[] {
  const own =
    event.type === 'rule' ? event.rule : event.type === 'order' ? event.order : event.type === 'loss' && event.cause;
  const cited = ('rules' in event && event.rules) || [];
  return own && compileBattle(scenario).rules.has(own) ? [own, ...cited] : cited;
}

/** What a roll is for. */
export const rollText = (scenario: Scenario, roll: EventOf<'roll'>) =>
  sentenceOf(scenario, [rollClause(scenario, roll)]);

/** With a roll's faces and the titles of the rules, and no full stop. */
export function eventText(scenario: Scenario, event: GameEvent): string {
  const clause = clauseOf(scenario, event);
  const titles = new Set(rulesIn(scenario, event).map((label) => ruleTitle(scenario, label)));
  return [
    sentenceOf(scenario, [clause]),
    event.type === 'roll' ? `: ${event.faces.join(', ')}` : '',
    clause.outcome ? ` (${clause.outcome})` : '',
    titles.size > 0 ? ` [${[...titles].join(', ')}]` : '',
  ].join('');
}
