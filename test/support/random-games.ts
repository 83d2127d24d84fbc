// One random game with its invariants checked. Most games get the quick checks, and a few the full audit.
import { deepStrictEqual } from 'node:assert';
import {
  createGame,
  deriveSeed,
  type Game,
  Rng,
  replay,
  restoreGame,
  type Scenario,
  SIDE_NAMES,
} from '../../env/index.ts';
import { checkLedger, checkPosition, checkSame, must } from './invariants.ts';
import { bold, playOn, uniform } from './policies.ts';
import { checkSecrets } from './secrets.ts';

const STEPS_BETWEEN_FORKS = 400;
const STEPS_OF_A_FORK = 12;
const STEPS_BETWEEN_AUDITS = 40;

/** A clone and a restored game. Another clone plays on at once, which must leave the original as it was. */
function fork(game: Game, rng: Rng): Game[] {
  const twins = [game.clone(), restoreGame(game.scenario, game.save(), { log: false })];
  const scout = game.clone();
  for (let step = 0; step < STEPS_OF_A_FORK && scout.toAct; step++) scout.step(uniform(scout, rng));
  for (const twin of twins) checkSame(game, twin, 'a copy is equal, and shares nothing');
  return twins;
}

/** Checks every position, and that clones and restored games keep in step. */
function playChecked(game: Game, seed: number, visit?: (action: number) => void): Game {
  const rng = new Rng(deriveSeed(seed, 'policy'));
  const sampler = new Rng(deriveSeed(seed, 'samples'));
  const policy = sampler.below(8) === 0 ? uniform : bold;
  let twins: Game[] = [];
  let untilFork = sampler.below(STEPS_BETWEEN_FORKS / 2);
  playOn(game, policy, rng, 200, (action) => {
    checkPosition(game.state);
    if (untilFork === STEPS_BETWEEN_FORKS - STEPS_OF_A_FORK) {
      for (const twin of twins) checkSame(game, twin, 'a copy plays the same game');
      twins = [];
    }
    if (untilFork-- === 0) {
      twins = fork(game, sampler);
      untilFork = STEPS_BETWEEN_FORKS;
    }
    for (const twin of twins) twin.step(action);
    visit?.(action);
  });
  checkPosition(game.state);
  for (const twin of twins) checkSame(game, twin, 'a copy plays the same game');
  return game;
}

/** At one step, it also checks the secrets of a view, and plays a game resampled from it to the end. */
export function quickGame(scenario: Scenario, seed: number): Game {
  const game = createGame(scenario, { seed, log: false });
  const rng = new Rng(deriveSeed(seed, 'glance'));
  let untilGlance = rng.below(STEPS_BETWEEN_FORKS);
  const glance = () => {
    const possible = checkSecrets(game, rng.pick(SIDE_NAMES), rng);
    possible.state.askAlways = true;
    playOn(possible, bold, rng, 200, () => checkPosition(possible.state));
  };
  const played = playChecked(game, seed, () => untilGlance-- === 0 && glance());
  if (untilGlance >= 0) glance();
  return played;
}

function skipForced(game: Game): void {
  while (game.state.optionCount === 1) {
    checkPosition(game.state);
    game.step(game.legalActions()[0]);
  }
}

/** Also checks texts, secrets, the log and the record, and that neither the log nor `askAlways` changes the game. */
export function auditedGame(scenario: Scenario, seed: number): Game {
  const game = createGame(scenario, { seed });
  const asked = createGame(scenario, { seed, askAlways: true, log: false });
  const rng = new Rng(deriveSeed(seed, 'audit'));
  playChecked(game, seed, (action) => {
    const texts = game.legalActions().map((each) => game.describe(each));
    must(new Set(texts).size === texts.length, `the options have distinct texts: ${texts}`);
    skipForced(asked);
    checkSame(game, asked, 'askAlways reaches the same position');
    asked.step(game.describe(action));
    if (rng.below(STEPS_BETWEEN_AUDITS) > 0) return;
    const possible = checkSecrets(game, rng.pick(SIDE_NAMES), rng);
    // A guess at the other hand may leave its owner one option.
    possible.state.askAlways = true;
    playOn(possible, bold, rng, possible.turn + 1, () => checkPosition(possible.state));
  });
  skipForced(asked);
  checkSame(game, asked, 'askAlways reaches the same end');
  checkSame(game, quickGame(scenario, seed), 'the log changes nothing');
  checkLedger(game);
  const again = replay(JSON.parse(JSON.stringify(game.record())));
  checkSame(game, again, 'a record replays');
  deepStrictEqual(again.events(), game.events());
  return game;
}
