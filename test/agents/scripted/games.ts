// Whole games between scripted players.
import { SCRIPTED } from '../../../agents/scripted/index.ts';
import { createGame, type Game, Rng, type Scenario, type SideName } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { VARIED_IDS } from '../../support/battles.ts';

const MOST_TURNS = 200;

export type Players = Record<SideName, string>;
export const both = (name: string): Players => ({ south: name, north: name });

/** `watch` sees each decision, with the action chosen, before it is taken. */
export function playOut(scenario: Scenario, players: Players, seed: number, watch?: (game: Game, action) => void) {
  const game = createGame(scenario, { seed });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= MOST_TURNS) {
    const action = SCRIPTED[players[game.toAct]].act(game.look(), rng);
    watch?.(game, action);
    game.step(action);
  }
  return game;
}

/** Battles with every rule, each again with its optional rules on if it has any. */
export const BATTLES: { label: string; scenario: Scenario }[] = [];
for (const id of VARIED_IDS) {
  const scenario = await loadScenario(id);
  BATTLES.push({ label: id, scenario });
  if (scenario.rules?.some(({ optional }) => optional))
    BATTLES.push({ label: `${id} with options`, scenario: await loadScenario(id, { with: ['optional'] }) });
}
