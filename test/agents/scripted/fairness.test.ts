import { describe, expect, test } from 'vitest';
import { SCRIPTED } from '../../../agents/scripted/index.ts';
import { type Game, hexName, parseHex, Rng, resample, type Scenario, toView } from '../../../env/index.ts';
import { BATTLES, both, playOut } from './games.ts';

const OTHER_SIDE = { south: 'north', north: 'south' };

/** The same battle from the other chair. */
function turnedRound(scenario: Scenario): Scenario {
  const text = JSON.stringify(scenario)
    .replace(/"(south|north)"/g, (_, side) => `"${OTHER_SIDE[side]}"`)
    .replace(/"([A-I]\d+)"/g, (_, hex) => `"${hexName(112 - (parseHex(hex) as number))}"`);
  return JSON.parse(text);
}

// Beasts run, and charge in turn, by column numbers, which do not turn with the board.
const SYMMETRIC = BATTLES.filter(
  ({ scenario }) => !scenario.rules?.some(({ rule, optional }) => rule === 'tempers' && !optional),
);

describe.for(['aggressor', 'tactician'])('%s', (name) => {
  const agent = SCRIPTED[name];

  test.for(BATTLES)('ignores hidden cards, dice to come and earlier calls in $label', ({ scenario }) => {
    const rng = new Rng(5);
    const moments: { twin: Game; action: number }[] = [];
    let otherHands = 0;
    playOut(scenario, both(name), 11, (game, action) => {
      const twin = resample(game.look(), rng);
      const enemy = OTHER_SIDE[game.toAct as string];
      if (moments.length % 20 === 0 && `${twin.view(enemy).hand}` !== `${game.view(enemy).hand}`) otherHands++;
      moments.push({ twin, action });
    });
    expect(otherHands).toBeGreaterThan(0);
    rng.shuffle(moments);
    expect(moments.map(({ twin }) => agent.act(twin.look(), rng))).toEqual(moments.map(({ action }) => action));
  });

  test.for(SYMMETRIC)('makes the mirrored moves when $label is turned round', ({ scenario }) => {
    // An action's number is seen from the acting side, so mirrored moves are equal numbers.
    const actionsOf = (battle: Scenario) => playOut(battle, both(name), 21).record().actions;
    expect(actionsOf(turnedRound(scenario))).toEqual(actionsOf(scenario));
  });

  test('leaves the view as it was, and plays the same from its JSON', () => {
    playOut(BATTLES[0].scenario, both(name), 31, (game, action) => {
      const view = toView(game.view());
      const before = view.state.cells.join();
      expect(agent.act(view, new Rng(0))).toBe(action);
      expect(view.state.cells.join()).toBe(before);
    });
  });
});
