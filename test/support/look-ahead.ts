// Checks of explicit chance against the ordinary engine, for one random game.
import { deepStrictEqual } from 'node:assert';
import { createGame, FACE_NAMES, type Game, Rng, replay, type Scenario, SIDE_NAMES } from '../../env/index.ts';
import { spreadOf } from '../../env/play/throws.ts';
import * as at from '../../env/state/layout.ts';
import { STEP } from '../../env/state/step.ts';
import { checkSame, must } from './invariants.ts';
import { bold } from './policies.ts';
import { disguise } from './secrets.ts';

const LAST_TURN = 60;
const MOST_NODES = 400;
const SAMPLES = 400;

/** The board, the score and the pending decision, but no cards, dice or steps that are left with nothing to do. */
function positionOf({ state, result }: Game): string | number {
  if (result) return result;
  let hash = state.step + 64 * state.chooser;
  const add = (from: number, to: number) => {
    for (let cell = from; cell < to; cell++) hash = Math.imul(hash ^ (hash >>> 15), 0x21f0aaad) + state.cells[cell];
  };
  add(at.TURNS, at.HAND_SIZE);
  add(state.step === STEP.card ? at.PIECES : at.OPTIONS, state.cells.length);
  return hash;
}

type Spread = Map<string | number, number>;

/** Adds the chance of each position at the next decision. False if the tree is too large. */
function addEnds(game: Game, chance: number, ends: Spread, budget: { nodes: number }): boolean {
  if (!game.roll) return Boolean(ends.set(positionOf(game), (ends.get(positionOf(game)) ?? 0) + chance));
  return budget.nodes-- > 0 && addEach(game, game.outcomes(), chance, ends, budget);
}

function addEach(game: Game, outcomes, chance: number, ends: Spread, budget: { nodes: number }): boolean {
  return outcomes.every((outcome) => {
    const next = game.fork(1, { log: false });
    next.takeOutcome(outcome);
    return addEnds(next, chance * outcome.probability, ends, budget);
  });
}

function everyThrow({ count, sides }: { count: number; sides?: number }) {
  if (sides) return Array.from({ length: sides }, (_, value) => ({ probability: 1 / sides, dice: [value + 1] }));
  return [...spreadOf(count)].map(([thrown, probability]) => ({
    probability,
    dice: FACE_NAMES.flatMap((name, face) => new Array((thrown >> (5 * face)) & 31).fill(name)),
  }));
}

/** The merged outcomes lead where all the single throws do, and as often. */
export function checkMerging(game: Game): boolean {
  const [merged, single]: Spread[] = [new Map(), new Map()];
  if (!game.roll || !addEnds(game, 1, merged, { nodes: MOST_NODES })) return false;
  must(addEach(game, everyThrow(game.roll), 1, single, { nodes: 1e6 }), 'the tree of single throws ends');
  for (const position of new Set([...merged.keys(), ...single.keys()]))
    must(
      Math.abs((merged.get(position) ?? 0) - (single.get(position) ?? 0)) < 1e-9,
      `the outcomes of a ${game.roll.purpose} roll stand for all of its throws`,
    );
  return true;
}

/** Ordinary steps with fresh dice end in each position as often as the tree of outcomes says. */
export function checkFrequencies(game: Game, action: number, rng: Rng): boolean {
  const exact: Spread = new Map();
  const stopped = game.fork(rng, { log: false });
  stopped.stepUntilRoll(action);
  if (!stopped.roll || !addEnds(stopped, 1, exact, { nodes: MOST_NODES })) return false;
  const counts: Spread = new Map();
  for (let sample = 0; sample < SAMPLES; sample++) {
    const played = game.fork(rng, { log: false });
    played.step(action);
    must(exact.has(positionOf(played)), 'the engine plays nothing that the tree lacks');
    counts.set(positionOf(played), (counts.get(positionOf(played)) ?? 0) + 1);
  }
  for (const [position, chance] of exact) {
    const margin = 2 + 5 * Math.sqrt(SAMPLES * chance * Math.abs(1 - chance));
    must(Math.abs((counts.get(position) ?? 0) - SAMPLES * chance) <= margin, 'frequencies match probabilities');
  }
  return true;
}

/** With its own dice, a game that stops at every roll is the ordinary game, and tells each event once. */
export function checkOwnDice(scenario: Scenario, seed: number): void {
  const heard: unknown[] = [];
  const askAlways = seed % 4 === 0;
  const plain = createGame(scenario, { seed, askAlways });
  const stopping = createGame(scenario, { seed, askAlways, onEvent: (event) => heard.push(event) });
  const rng = new Rng(seed);
  while (plain.toAct && plain.turn <= LAST_TURN) {
    const action = bold(plain, rng);
    plain.step(action);
    stopping.stepUntilRoll(action);
    while (stopping.roll) stopping.rollDice();
    checkSame(plain, stopping, 'stopping changes nothing');
  }
  deepStrictEqual([stopping.events(), heard, stopping.record()], [plain.events(), plain.events(), plain.record()]);
}

/** Plays by chosen outcomes, rare ones as often as any. `checked` counts the exact checks, by the roll's purpose. */
export function checkChosenDice(scenario: Scenario, seed: number, checked: Record<string, number>): void {
  const game = createGame(scenario, { seed });
  const rng = new Rng(seed);
  const seen = new Set<string>();
  const count = (name: string) => {
    checked[name] = (checked[name] ?? 0) + 1;
  };
  while (game.toAct && game.turn <= LAST_TURN) {
    const action = bold(game, rng);
    const before = game.clone();
    game.stepUntilRoll(action);
    if (game.roll && rng.below(12) === 0 && checkFrequencies(before, action, rng)) count('frequencies');
    while (game.roll) {
      const { purpose } = game.roll;
      const outcomes = game.outcomes();
      must(Math.abs(outcomes.reduce((sum, { probability }) => sum + probability, 0) - 1) < 1e-12, 'they sum to 1');
      if (!seen.has(purpose) || rng.below(8) === 0) {
        seen.add(purpose);
        if (checkMerging(game)) count(purpose);
        const side = rng.pick(SIDE_NAMES);
        const twin = disguise(game, side, rng);
        deepStrictEqual([twin.view(side), twin.outcomes()], [game.view(side), outcomes]);
      }
      if (rng.below(4) === 0) game.rollDice();
      else game.takeOutcome(rng.pick(outcomes));
    }
  }
  const again = replay(JSON.parse(JSON.stringify(game.record())));
  checkSame(game, again, 'the ordinary engine plays the same game with those dice');
  deepStrictEqual(again.events(), game.events());
}
