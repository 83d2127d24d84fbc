// The lines of the log: the sentences of the events, with those that tell one thing put together.
import { type Clause, clauseOf, rulesIn, sentenceOf, shortName, wayText } from '../../env/event-text.ts';
import type { FaceName, GameEvent, Scenario } from '../../env/index.ts';
import { capitalised, listed } from '../../env/text.ts';
import { sideOf } from './names.ts';

export interface Line {
  text: string;
  /** Of a roll, and what came of it. */
  faces?: FaceName[];
  outcome?: string;
  /** The labels of the special rules that had a say. */
  rules: string[];
  /** Where it happened, and to whom. */
  hexes: string[];
  pieces: number[];
  /** It changes the course of the battle. */
  isWeighty: boolean;
}

/** The events of one line, and what it says of them. */
interface Group {
  events: GameEvent[];
  clauses: Clause[];
}

const WEIGHTY = ['card', 'eliminated', 'banners', 'end'];
const TEMPERS = ['panic', 'rampage', 'veer', 'balk', 'steady'];

/** Events that only announce the next. */
const ANNOUNCED: Record<string, string> = { 'rule throw': 'roll', 'rule attack': 'attack', 'rule spike': 'number' };

const kindOf = (event: GameEvent) => (event.type === 'rule' ? `rule ${event.what}` : event.type);

/** The hexes that an event names. */
export function hexesOf(event: GameEvent): string[] {
  const { from, hex, to, path }: { type: string; from?: string; hex?: string; to?: string; path?: string[] } = event;
  return [from, hex, to, path?.findLast((each) => each !== 'off')].flatMap((each) =>
    each && each !== 'off' ? each : [],
  );
}

function piecesOf(event: GameEvent): number[] {
  const { piece, by, target }: { type: string; piece?: number; by?: number; target?: number } = event;
  return [piece, by, target].filter((each) => each !== undefined);
}

/** These begin a line, although the line before is about the same piece. */
const OPENERS = [
  'attack',
  'roll',
  'order',
  'rule throw',
  'rule attack',
  'rule parry',
  'rule collision',
  'rule lane',
  'rule makes way',
];

/** How an event joins a line about the same piece: in silence, in place of its last clause, or after that. */
function joining({ events }: Group, event: GameEvent): 'silent' | 'instead' | 'after' | undefined {
  const last = events[events.length - 1];
  const [before, now] = [kindOf(last), kindOf(event)];
  if (last.type === 'attack') {
    const isItsRoll = event.type === 'roll' ? event.purpose === last.kind : now === `rule ${last.kind}`;
    return isItsRoll ? 'silent' : undefined;
  }
  if (before === 'number' && TEMPERS.some((temper) => now === `rule ${temper}`)) return 'silent';
  if (ANNOUNCED[before] === now) return 'instead';
  if (now === 'order' && (before === 'rally' || before === 'entered')) return 'after';
  if (before === 'roll' || events[0].type === 'order' || OPENERS.includes(now)) return undefined;
  // An ordered move is a new deed, unless it carries on one that dice interrupted.
  const isMove = (each: GameEvent) => each.type === 'entered' || (each.type === 'travel' && each.how === 'move');
  return isMove(event) && !events.some(isMove) ? undefined : 'after';
}

/** The verb of a journey or a rally is not said twice in a line. */
function sequel({ events }: Group, event: GameEvent, clause: Clause): Clause {
  if (event.type === 'rally' && events.some(({ type }) => type === 'rally'))
    return { ...clause, phrase: 'regain another' };
  if (event.type !== 'travel') return clause;
  if (events.some((each) => each.type === 'travel' && each.how === event.how))
    return { ...clause, phrase: `go on ${wayText(event)}` };
  return events.at(-1)?.type === 'flags' ? { ...clause, phrase: `go ${wayText(event)}` } : clause;
}

/** The enemy's draws, and standing where there is nothing to say of it. */
const isUntold = (event: GameEvent) =>
  event.type === 'turn' ||
  (event.type === 'draw' && !event.card) ||
  (event.type === 'response' && event.response === 'stand' && !event.rules);

function add(groups: Group[], event: GameEvent, clause: Clause): void {
  const group = groups.at(-1);
  const isSame = clause.piece !== undefined && group?.clauses[0].piece === clause.piece;
  const isOneMoreOrder = event.type === 'order' && group?.events[0].type === 'order';
  const how = isOneMoreOrder ? 'silent' : group && isSame && joining(group, event);
  if (!group || !how) {
    groups.push({ events: [event], clauses: [clause] });
    return;
  }
  if (how === 'instead') group.clauses.pop();
  if (how === 'silent') group.clauses[group.clauses.length - 1].outcome = clause.outcome;
  else group.clauses.push(sequel(group, event, clause));
  group.events.push(event);
}

function ordersText(scenario: Scenario, events: GameEvent[]): string {
  const orders = events.filter((event) => event.type === 'order');
  const names = orders.map(({ piece }) => shortName(scenario, piece));
  const placesOf = (name: string) => orders.flatMap(({ hex }, place) => (names[place] === name ? hex : []));
  const pieces = [...new Set(names)].map((name) => `${name} on ${listed(placesOf(name))}`);
  const instead = orders[0].order === 'single' ? ' just one unit instead:' : '';
  return `${scenario[sideOf(scenario, orders[0].piece)].name} orders${instead} ${pieces.join('; ')}`;
}

function lineOf(scenario: Scenario, { events, clauses }: Group): Line {
  return {
    text: capitalised(events[0].type === 'order' ? ordersText(scenario, events) : sentenceOf(scenario, clauses)),
    faces: events.find((event) => event.type === 'roll')?.faces,
    outcome: clauses.at(-1)?.outcome,
    rules: [...new Set(events.flatMap((event) => rulesIn(scenario, event)))],
    hexes: [...new Set(events.flatMap(hexesOf))],
    pieces: [...new Set(events.flatMap(piecesOf))],
    isWeighty: events.some(({ type }) => WEIGHTY.includes(type)),
  };
}

/** For the events of one turn. */
export function linesOf(scenario: Scenario, events: GameEvent[]): Line[] {
  const groups: Group[] = [];
  const card = events.findIndex(({ type }) => type === 'card');
  const isIdle = card >= 0 && events.slice(card + 1).every(({ type }) => type === 'draw' || type === 'shuffle');
  for (const [place, event] of events.entries()) {
    if (isUntold(event)) continue;
    const clause = clauseOf(scenario, event);
    // Only the draw shows that no order is still to come.
    if (isIdle && place === card && place < events.length - 1) clause.phrase += ', and orders nobody';
    add(groups, event, clause);
  }
  return groups.map((group) => lineOf(scenario, group));
}
