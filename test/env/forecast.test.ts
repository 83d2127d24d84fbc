import { expect, test } from 'vitest';
import { tactician } from '../../agents/index.ts';
import { createGame, explainRules, forecast, Rng, ROLL_NAMES } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';

test.each(['cannae', 'zela', 'baecula'])(
  '%s: a forecast names the dice that are then rolled, and the faces that hit',
  async (id) => {
    const scenario = await loadScenario(id);
    let checked = 0;
    for (let seed = 1; seed <= 5; seed++) {
      const game = createGame(scenario, { seed, askAlways: true });
      const rng = new Rng(seed);
      while (game.toAct) {
        const look = game.look();
        const text = game.describe(tactician.act(look, rng));
        const hex = text.startsWith('attack')
          ? text.slice(7)
          : ['stand', 'evade'].includes(text) && look.toJSON().decision.target;
        const expected = hex && forecast(look, hex);
        const seen = game.events().length;
        game.step(text);
        const roll =
          expected &&
          game
            .events()
            .slice(seen)
            .find(({ purpose }) => ROLL_NAMES.includes(purpose));
        // A pilum may come between the declaration and the attack.
        if (!roll || (roll.purpose === 'throw' && expected.kind !== 'throw')) continue;
        const { dice, faces } = text === 'evade' ? expected.evaded : expected.roll;
        expect([roll.purpose, roll.faces.length]).toEqual([expected.kind, dice]);
        const next = game.events()[game.events().indexOf(roll) + 1];
        if (next?.type === 'loss') expect(roll.faces.some((face) => faces.includes(face))).toBe(true);
        if (text === 'evade') expect(faces).toHaveLength(1);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(100);
  },
);

test('a rule is explained with its defaults and the pieces that it picks', async () => {
  const cannae = await loadScenario('cannae');
  const rules = explainRules(cannae);
  expect(rules.map(({ label }) => label)).not.toContain('punic-trick');
  const { terms, pieces } = rules.find(({ label }) => label === 'african-advance');
  expect(terms.find(({ name }) => name === 'move')).toMatchObject({ value: 2, isGiven: false, isSelector: false });
  const heavies = createGame(cannae)
    .view('north')
    .units.filter(({ side, type }) => side === 'north' && type === 'HI');
  expect(pieces).toEqual(heavies.map(({ id }) => id));
});
