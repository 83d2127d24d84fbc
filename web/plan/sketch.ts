// Turns a planner's actions into steps that can be drawn. It plays them in a game guessed from the view, never in the real one.
import type { SearchAgent } from '../../agents/index.ts';
import { type Action, DONE, type Game, Rng, type View } from '../../env/index.ts';
import { type Option, optionsOf } from '../table/options.ts';
import { instructionOf } from '../words/plans.ts';
import { imagined } from './imagined.ts';
import { type Hint, keyOf, type PlanStep } from './plan.ts';

function takeStep(game: Game, option: Option): PlanStep {
  const view = game.view();
  const words = instructionOf(game.look(), option);
  const seen = game.events().length;
  game.stepUntilRoll(option.action);
  const step = { ...option, key: keyOf(view, option), words };
  const from = view.decision?.piece;
  const legs = game
    .events()
    .slice(seen)
    .filter((event) => event.type === 'travel');
  const hexes = legs.flatMap(({ path }) => path).filter((hex) => hex !== 'off');
  if (!from || option.verb === 'via') return step;
  if (['move', 'retreat', 'evade', 'attack'].includes(option.verb) && option.hex)
    return { ...step, path: [from, ...(hexes.at(-1) === option.hex ? hexes : [option.hex])] };
  return hexes.length > 0 ? { ...step, path: [from, ...hexes] } : step;
}

/**
 * Plays a line up to its first die. `isWhole` tells whether it holds the decisions with one option too, as it does in a
 * game that always asks.
 */
function walk(game: Game, actions: Action[], isWhole = true): PlanStep[] {
  const { toAct, turn } = game;
  const left = [...actions];
  const steps: PlanStep[] = [];
  while (game.toAct === toAct && game.turn === turn) {
    const options = optionsOf(game.view());
    const isImplied = options.length === 1 && !isWhole;
    const next = isImplied ? options[0].action : left.shift();
    const option = options.find(({ action }) => action === next);
    if (!option) break;
    steps.push(takeStep(game, option));
  }
  return steps;
}

/** The steps of a line that begins at this view. */
export const sketchOf = (look: View, actions: Action[]) => walk(imagined(look), actions, look.state.askAlways);

/** The best attack of each unit that does better than holding back, the first to be made first. */
function attacksAmong(lines: Action[][]): Action[][] {
  const holdingBack = lines.findIndex(([first]) => first === DONE);
  const better = holdingBack < 0 ? lines : lines.slice(0, holdingBack);
  return better.filter(([unit], place) => better.findIndex(([first]) => first === unit) === place);
}

/** The planner's choices up to the first die, and with them the other attacks that it has in mind. */
export function hintOf(look: View, planner: SearchAgent): Hint {
  const game = imagined(look);
  const { toAct, turn } = game;
  const hint: Hint = { steps: [] };
  while (game.toAct === toAct && game.turn === turn) {
    const { action, plans = [] } = planner.analyse(game.look(), new Rng(turn));
    const lines = plans.map(({ actions }) => actions);
    if (plans.length > 0) hint.winChance ??= (1 + plans[0].value) / 2;
    const attacks = game.view().decision?.name === 'battles' ? attacksAmong(lines) : [];
    if (attacks.length > 0)
      return { ...hint, steps: [...hint.steps, ...attacks.flatMap((line) => walk(game.clone(), line))] };
    hint.steps.push(...walk(game, lines[0] ?? [action]));
  }
  return hint;
}
