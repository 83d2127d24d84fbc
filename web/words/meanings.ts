// What each answer to a question would mean. The figures come from trying it in a game guessed from the view,
// so that they follow the battle's special rules.
import { type Action, forecast, type Game, type View } from '../../env/index.ts';
import { counted } from '../../env/text.ts';
import { imagined } from '../plan/imagined.ts';
import type { Option } from '../table/options.ts';
import { unitAt } from './names.ts';

/** The label of whatever ends the turn. */
export const END_TURN = 'End turn';

function after(game: Game, action: Action): Game {
  const trial = game.clone();
  trial.stepUntilRoll(action);
  return trial;
}

const decisionIn = (game: Game) => (game.toAct ? game.view().decision?.name : undefined);

/** The blocks that a unit has lost since the game was imagined. */
const lossOf = (game: Game, unit: number) =>
  game.events().reduce((sum, event) => sum + (event.type === 'loss' && event.piece === unit ? event.blocks : 0), 0);

const shortOfRoom = (blocks: number) => (blocks > 0 ? `For lack of room it loses ${counted(blocks, 'block')}. ` : '');

/** A sentence and a space, or nothing. Every path on offer is equally long, so one tells for all. */
export function retreatCost(look: View): string {
  return shortOfRoom(lossOf(after(imagined(look), look.action(0)), look.state.piece));
}

function flagsMeaning(look: View, action: Action): string {
  const unit = look.state.piece;
  const game = after(imagined(look), action);
  const answer = game.events().find((event) => event.type === 'flags');
  if (answer && answer.ignored === answer.rolled) return 'It holds its hex.';
  if (decisionIn(game) === 'rampage' || game.roll?.purpose === 'rampage')
    return 'It tramples everyone around it, and then retreats.';
  if (decisionIn(game) === 'retreat' && game.state.piece === unit)
    return `It must retreat ${counted(game.state.count, 'hex', 'hexes')}. ${retreatCost(game.look())}`.trim();
  return shortOfRoom(lossOf(game, unit)).trim() || 'It gives way.';
}

function evasionMeaning(look: View): string {
  const view = look.toJSON();
  const hex = view.decision?.target as string;
  const [colour] = forecast(look, hex).evaded?.faces ?? [];
  const flight =
    unitAt(view, hex)?.type === 'WM' ? 'leaves the field, for no banner' : 'falls back 2 hexes, or 1 if it must';
  return `Only ${colour} hits, and flags do nothing. But it cannot battle back, and ${flight}.`;
}

function advanceMeaning(look: View, action: Action): string {
  const next = decisionIn(after(imagined(look), action));
  if (next === 'extra-hex') return 'It takes the hex, and may go one further.';
  return next === 'bonus-attack' ? 'It takes the hex, and may attack again.' : 'It takes the hex, and stops there.';
}

function finishMeaning(look: View, isTurnOver: boolean): string | undefined {
  const { decision, legal } = look.toJSON();
  if (legal.length === 1) return undefined;
  const meanings: Record<string, string> = {
    commander: 'The card is spent for nothing.',
    order: 'Orders not given are lost.',
    rally: 'Dice not used are lost.',
    moves: isTurnOver ? 'The other pieces stay where they are.' : 'The other pieces stay, and may still attack.',
    battles: `${counted(legal.length - 1, 'unit')} could still attack.`,
  };
  return meanings[decision?.name ?? ''];
}

/** By the decision and the option. */
const FIXED: Record<string, string> = {
  'respond stand': 'It takes the whole roll, and may battle back if it still holds its hex.',
  'respond card first-strike':
    'It rolls its reply first, and only then. If the enemy falls or retreats, the attack is off. The card is replaced.',
  'battle-back battle back': 'It rolls its own dice, and the enemy cannot evade or answer them.',
  'battle-back decline': 'The combat ends with no roll.',
  'advance decline': 'It keeps its place in the line, and attacks no more this turn.',
  'leader-evade leave': 'He is out of the battle, but the enemy wins no banner for him.',
  'throw throw': 'The target’s colour and swords hit, and flags count. If it gives way, the combat is off.',
  'throw decline': 'The combat goes on, and the pilum is kept for another.',
};

/** Undefined where the label or the question says it all. */
export function meaningOf(look: View, { action, text, verb, label }: Option): string | undefined {
  const name = look.toJSON().decision?.name;
  if (name === 'card') return undefined;
  if (verb === 'ignore') return flagsMeaning(look, action);
  if (name === 'respond' && text === 'evade') return evasionMeaning(look);
  if (text === 'advance') return advanceMeaning(look, action);
  if (text === 'done') return finishMeaning(look, label === END_TURN);
  return FIXED[`${name} ${text}`];
}

/** The moves after which the unit in hand could not attack, because they are too long. */
export function disarmingMoves(look: View): Action[] {
  const view = look.toJSON();
  const unit = view.units.find(({ id }) => id === look.state.piece);
  if (view.decision?.name !== 'move' || !unit?.mayAttack) return [];
  const game = imagined(look);
  return look.legalActions().filter((action) => {
    const { units, turn } = after(game, action).view(view.side);
    return turn === view.turn && units.some(({ id, mayAttack }) => id === unit.id && !mayAttack);
  });
}
