// What an action will do before any die is rolled, found by trying it in a copy of the game.
import { type Action, DONE, type Game, type GameEvent } from '../../env/index.ts';
import { optionsOf } from '../table/options.ts';

const DICE: GameEvent['type'][] = ['roll', 'number'];

/** After such an event the player knows something new, so nothing before it can be taken back. */
export const isFinal = ({ type }: GameEvent) => [...DICE, 'draw', 'attack', 'turn', 'end'].includes(type);

function tried(game: Game, action: Action) {
  const trial = game.clone();
  trial.step(action);
  const fresh = trial.events().slice(game.events().length);
  const firstRoll = fresh.findIndex(({ type }) => DICE.includes(type));
  return { trial, events: firstRoll < 0 ? fresh : fresh.slice(0, firstRoll + 1) };
}

/** Up to the first roll, whose faces are the real ones to come and must not be shown. */
export const eventsAfter = (game: Game, action: Action) => tried(game, action).events;

/** Whether the side to act would be ending its own turn. A move that wins the game is no such thing. */
export function endsTurn(game: Game, action: Action): boolean {
  if (game.state.active !== game.state.chooser) return false;
  return eventsAfter(game, action).some(({ type }) => type === 'turn' || (type === 'end' && action === DONE));
}

/** The hexes that a card could order. Undefined if dice decide, or a special rule has a question first. */
export function reachOf(game: Game, card: Action): string[] | undefined {
  const { trial, events } = tried(game, card);
  const stop = events.find(isFinal);
  if (stop) return DICE.includes(stop.type) ? undefined : [];
  const options = optionsOf(trial.view(game.toAct));
  if (options.some(({ text }) => text === 'decline')) return undefined;
  const commanders = options.filter(({ verb }) => verb === 'command');
  const offered = commanders.length > 0 ? commanders : options.filter(({ verb }) => verb === 'order');
  return [...offered, ...events.filter((event) => event.type === 'order')].flatMap(({ hex }) => hex ?? []);
}
