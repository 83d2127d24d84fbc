// Records that stop at a prompt.
import { createGame, Rng } from '../../env/index.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { makeScenario } from '../support/set-up.ts';

const CARD = 'order-three-units-center';

/** A game after these choices. A step that does not offer the next one is finished, or its sole option taken. */
export function scripted(setUp, script = '', dice = '') {
  const game = createGame(makeScenario(setUp), { seed: 1, askAlways: true, dice: dice.split(' ').filter(Boolean) });
  const offered = () => game.legalActions().map((action) => game.describe(action));
  for (const text of script.split(', ').filter(Boolean)) {
    while (!offered().includes(text)) game.step(offered().length === 1 ? offered()[0] : 'done');
    game.step(text);
  }
  return game;
}

/** The unit at the first hex is ordered, stays, and attacks the second. */
export const attack = (from, to) => `card ${CARD}, order ${from}, done, done, select ${from}, attack ${to}`;

const FACING = { south: 'D7 MI', north: 'E7 MI' };
const pilum = (terms) => ({ rule: 'pilum', units: { side: 'south' }, ...terms });

/** The prompts that chance seldom comes to. */
const STAGED = {
  crush: () =>
    scripted(
      { south: 'C7 LB', north: 'E7 EL, F6 MI+leader, F7 MI+leader' },
      `${attack('C7', 'E7')}, trample F6, trample F7`,
      'flag green red red red red',
    ),
  throw: () => scripted({ ...FACING, rules: [pilum({ compulsory: false })] }, attack('D7', 'E7')),
  volley: () =>
    scripted(
      { ...FACING, cards: { south: ['darken-the-sky'] }, rules: [pilum(), { rule: 'pilum-volley' }] },
      'card darken-the-sky',
    ),
  'free-attacks': () =>
    scripted({ south: 'D7 MI', north: 'E7 EL', rules: [{ rule: 'free-attacks', units: { side: 'south' } }] }),
  parry: () =>
    scripted(
      { south: 'D7 MI', north: 'E7 MI+leader', rules: [{ rule: 'parry' }] },
      `${attack('D7', 'E7')}, stand`,
      'sword flag red red',
    ),
};

/** Small, with the armies in reach of each other, so that its games are quick to come to a prompt and to draw. */
const SKIRMISH = makeScenario({
  south: 'D6 HI+leader 2/2, D7 MC, C7 LB, C5 LC',
  north: 'E7 EL, E6 LI 1/1, F7 MI+leader 1/1, F5 LB',
  terrain: { marsh: 'D4' },
  randomHands: true,
});

const BY_CHANCE = {
  skirmish:
    'card commander order rally moves move via battles target second-shot respond evade flags retreat rampage leader-evade battle-back advance extra-hex bonus-attack',
  'zama-legion': 'spike',
  cannae: 'sweep ruse',
  grumentum: 'release',
  trebbia: 'ambush enter',
};

/** A game that stands at each kind of decision, by its name. */
export async function everyPrompt() {
  const games = new Map(Object.entries(STAGED).map(([name, stage]) => [name, stage()]));
  for (const [id, names] of Object.entries(BY_CHANCE)) {
    const scenario = id === 'skirmish' ? SKIRMISH : await loadScenario(id, { with: 'optional' });
    const wanted = new Set(names.split(' '));
    for (let seed = 1; wanted.size > 0; seed++) {
      if (seed > 3000) throw new Error(`No game of ${id} comes to ${[...wanted]}.`);
      const game = createGame(scenario, { seed, askAlways: true });
      for (
        const rng = new Rng(seed);
        game.toAct && game.turn < (id === 'skirmish' ? 7 : 20);
        game.step(rng.pick(game.legalActions()))
      ) {
        const { name } = game.state.battle.steps[game.state.step];
        if (game.legalActions().length > 1 && wanted.delete(name)) games.set(name, game.clone());
      }
    }
  }
  return games;
}
