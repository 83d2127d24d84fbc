// What each decision asks, and what each of its options is called.

import { shortName } from '../../env/event-text.ts';
import { type CardName, cardTitle, isFallingBack, type View, type ViewJson } from '../../env/index.ts';
import { capitalised, counted, titled } from '../../env/text.ts';
import type { Option } from '../table/options.ts';
import { END_TURN, retreatCost } from './meanings.ts';
import { leaderAt, occupantName } from './names.ts';

export interface Question {
  title: string;
  help: string;
}

const LINKED: (CardName | null)[] = ['line-command', 'double-time'];

function ordersHelp(view: ViewJson, { state }: View): string {
  const left = state.count;
  if (isFallingBack(state)) return 'You have no unit of the kind that the card asks for, so it orders any one unit.';
  if (view.dice.length > 0) return 'Each die orders a unit of its colour, and a helmet orders any piece.';
  const isLinked = LINKED.includes(view.actsAs) || view.actsAs?.includes('leadership');
  const count = left > view.units.length ? '' : `${counted(left, 'order')} left. `;
  return `${count}Pick a marked piece: only ordered pieces move and attack.${isLinked ? ' Each must touch one that is already ordered.' : ''}`;
}

function cardHelp({ hand, legal, turn, scenario, side }: ViewJson): string {
  const cards = legal.filter(({ text }) => text.startsWith('card ')).length;
  if (cards < new Set(hand).size) return 'A special rule bars some of your cards this turn.';
  const aim = `Win ${counted(scenario[side].banners, 'banner')}: one for each enemy unit or leader that falls. `;
  const special = cards < legal.length ? ' You may also take a special action.' : '';
  return `${turn <= 2 ? aim : ''}A card says whom you may order this turn. Point at one to see them.${special}`;
}

/** For a card or a special action after which the turn would be over. */
export const heldQuestion = ({ card, label }: Option): Question => ({
  title: 'End your turn?',
  help: `${card ? `${cardTitle(card)} orders nobody now, so playing it` : `“${label}”`} ends your turn. Undo keeps it.`,
});

/** `isLastPhase` tells that finishing this step ends the turn. */
export function questionOf(look: View, isLastPhase = false): Question {
  const view = look.toJSON();
  const { name = '', piece, target } = view.decision ?? {};
  const [who, whom] = [occupantName(view, piece), occupantName(view, target)];
  const { count } = look.state;
  const has = (text: string) => view.legal.some((option) => option.text.startsWith(text));
  const entering = view.waiting.find((each) => each.entering);
  const mayGoAlone = view.legal.some(({ text }) => /^enter \S+$/.test(text));
  const escort = has('enter with')
    ? mayGoAlone
      ? ' Pick its small ring to bring the leader too.'
      : ' The leader comes too.'
    : '';
  const isSkirmish = view.actsAs === 'move-fire-move';
  const isCompulsory = view.card === null && view.specialsTaken.length === 0;
  // biome-ignore format: a table
  const questions: Record<string, [title: string, help: string]> = {
    card: ['Play a card', cardHelp(view)],
    commander: has('command') ? ['Name the leader', 'Pick a leader to order him and a group linked to him. Or pick a faintly marked unit to order it alone.'] : ['Order one unit', 'No leader stands where the card needs one, so it orders any one unit.'],
    order: ['Give orders', ordersHelp(view, look)],
    rally: ['Rally', 'Pick a unit to regain a block. Each uses a die of its colour, or a wild face.'],
    moves: isSkirmish && isLastPhase ? ['Move again', has('select') ? 'The shooting is over, and each ordered unit may move a second time.' : 'No piece is left to move.'] : ['Move', has('select') ? 'Pick an ordered piece to move. All moves come before any combat, and a missile unit that moves shoots one die fewer.' : 'No piece is left to move.'],
    move: [isCompulsory ? 'Charge' : 'Move', isCompulsory ? `Your ${who} must close with the enemy. Pick one of the equally near hexes.` : `Pick a marked hex for your ${who}${has('leave') ? ', or take it off the field for banners' : ''}.`],
    via: ['Choose the way', `The ways there differ for the ${who}. Pick the next hex of note to pass through.`],
    battles: has('select') ? [isSkirmish ? 'Fire' : 'Battle', has('done') ? 'Pick an ordered unit to attack with. Each attacks once, in the order that you like.' : 'Warriors that charged must attack.'] : ['Nothing is left to do', 'No ordered unit can attack.'],
    target: ['Pick a target', `For your ${who}. Each hit takes a block, and each flag drives the target back.`],
    'second-shot': ['Second shot', `The ${who} may shoot again, now or never.`],
    respond: ['You are attacked', `The enemy’s ${who}, against your ${whom}.`],
    evade: ['Evade', `Your ${who} falls back toward your own edge. Pick where to.`],
    flags: [`${counted(count, 'flag')} rolled`, `Your ${who} retreats for each flag that it does not ignore. A leader, two friends beside it or good ground can each let it ignore one.`],
    retreat: ['Retreat', `Your ${who} must fall back ${counted(count, 'hex', 'hexes')}. ${name === 'retreat' ? retreatCost(look) : ''}Pick where to.`],
    rampage: ['Rampage', `The ${who} rolls 2 dice at everyone around it, friend or foe, and each unit’s colour hits. Pick who is next.`],
    crush: ['Crushed', 'Each leader of a crushed unit may fall to helmets. Pick who is rolled for next.'],
    'leader-evade': ['Your leader evades', `Pick where ${who} goes. Each enemy unit on his way rolls at him, and one helmet kills him.`],
    'battle-back': ['Battle back?', `Your ${whom} held its ground, and may strike the ${who}.`],
    advance: ['Advance?', `The ${who} may take the hex that the enemy left.`],
    'extra-hex': ['One more hex?', `After its advance, the ${who} may take another step in any direction, and make any bonus attack from there.`],
    'bonus-attack': ['Bonus attack?', `The ${who} may attack once more. Its target may evade or battle back as usual.`],
    parry: ['Parry?', `The leader of your ${who} may cancel one sword hit. He then cannot help it to ignore a flag of this roll.`],
    throw: ['Throw the pilum?', `Your ${who} has only one, and may throw it at the ${whom} now.`],
    volley: has('attack') ? ['Pilum volley', `Pick a target for the ${who}.`] : ['Throw pila?', piece ? `The ${who} may throw its pilum instead of acting on the card.` : 'Either units in contact throw their pila, or you order any one unit.'],
    release: ['Release the hidden force?', 'The card then does nothing else: the whole force that was held back is ordered instead.'],
    ambush: ['Spring the ambush?', 'The card then does nothing else: the whole force comes onto the field instead, and may move and attack.'],
    enter: [`Bring on your ${entering ? shortName(view.scenario, entering.id) : 'unit'}`, `Pick a marked hex, which is the first of its move.${escort}`],
    spike: ['Kill the elephant?', `Your ${who} is about to run loose. Its driver may try to kill it, for its usual banners.`],
    sweep: ['Sweep', 'Pick a unit to sweep with. It must keep clear of the enemy. You play a card afterwards.'],
    ruse: ['Spring the trick', piece ? `Pick a second victim, next to the ${who}.` : 'Pick an enemy unit to roll at.'],
    'free-attacks': ['Free attacks', 'Before your card, each marked unit may attack. The card cannot then order it.'],
  };
  const [title, help] = questions[name] ?? [titled(name), 'Pick one of the options.'];
  return { title, help };
}

const FINISHES: Record<string, string> = {
  commander: 'Order nobody',
  order: 'Finish orders',
  rally: 'Finish the rally',
  moves: 'Finish moving',
  sweep: 'Finish the sweep',
  'free-attacks': 'On to the card',
};
const REFUSALS: Record<string, string> = {
  'second-shot': 'Hold fire',
  'battle-back': 'Do not battle back',
  advance: 'Stay',
  'extra-hex': 'Stay',
  'bonus-attack': 'No bonus attack',
  parry: 'Take the hit',
  throw: 'Keep it',
  volley: 'Do not throw',
  release: 'Play the card as usual',
  ambush: 'Play the card as usual',
  enter: 'Another unit first',
  spike: 'Let it run',
};
const BUTTONS: Record<string, string> = {
  leave: 'Leave the field',
  direct: 'Go straight there',
  throw: 'Throw the pilum',
  volley: 'Throw pila',
  release: 'Release the force',
  ambush: 'Call the force',
  spike: 'Try to kill it',
  'ignore 0': 'Ignore none',
};
const DESTINATIONS: Record<string, string> = {
  move: 'Move to',
  retreat: 'Retreat to',
  evade: 'Evade to',
  via: 'Go through',
};

export function optionLabel(view: ViewJson, { text, verb, hex, card, isLeader }: Omit<Option, 'label'>): string {
  const name = view.decision?.name ?? '';
  if (card) return `Play ${cardTitle(card)}`;
  if (hex && verb in DESTINATIONS) return `${DESTINATIONS[verb]} ${hex}`;
  if (hex && verb === 'enter') {
    const leader = view.waiting.find(({ side, type }) => side === view.active && type === 'leader');
    return `Enter at ${hex}${isLeader ? ` with ${leader?.name}` : ''}`;
  }
  if (hex && isLeader) {
    const leader = leaderAt(view, hex)?.name;
    const hasNamesake = view.leaders.some((other) => other.name === leader && other.hex !== hex);
    return verb === 'command'
      ? `Command with ${leader} at ${hex}`
      : `${verb === 'select' ? 'Move' : capitalised(verb)} ${leader}${hasNamesake ? ` at ${hex}` : ''} alone`;
  }
  if (hex) return `${name === 'commander' ? 'Order only' : capitalised(verb)} ${occupantName(view, hex)}`;
  if (text === 'done' && name === 'battles') return view.actsAs === 'move-fire-move' ? 'Finish firing' : END_TURN;
  if (text === 'done') return FINISHES[name] ?? 'Done';
  if (text === 'decline') return REFUSALS[name] ?? 'Decline';
  return BUTTONS[text] ?? (verb === 'ignore' ? `Ignore ${counted(Number(text.slice(7)), 'flag')}` : titled(text));
}
