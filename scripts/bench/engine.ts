import { createGame, type Game, restoreGame } from '../../env/game/game.ts';
import { resample } from '../../env/game/resample.ts';
import { DEFAULT_MAX_TURNS } from '../../env/gym/options.ts';
import { Rng } from '../../env/random.ts';
import { type Benchmark, type BenchOptions, type Figure, perSecond } from './benchmark.ts';

export const GAMES_AT_ONCE = [1, 64, 4096];

/** Uniformly random play through `Game`, new games included, a step in each game by turns. */
function randomPlay({ scenarios, seconds }: BenchOptions, count: number, log: boolean) {
  const rng = new Rng(1);
  let [begun, decisions, turns] = [0, 0, 0];
  const begin = () => createGame(scenarios[begun % scenarios.length], { seed: begun++, log });
  const games = Array.from({ length: count }, begin);
  const rate = perSecond(seconds, () => {
    for (let step = 0; step < 8192; step++) {
      const game = games[step % count];
      const { turn } = game;
      game.step(rng.pick(game.legalActions()));
      turns += game.turn - turn;
      if (!game.toAct || game.turn > DEFAULT_MAX_TURNS) games[step % count] = begin();
    }
    decisions += 8192;
    return 8192;
  });
  return { decisions: rate, turns: (rate * turns) / decisions };
}

/** The loop that a user would write: whole games, one after another, with default options. */
function ownLoop({ scenarios, seconds }: BenchOptions): number {
  const rng = new Rng(1);
  let seed = 0;
  return perSecond(seconds, () => {
    const game = createGame(scenarios[seed % scenarios.length], { seed: seed++ });
    while (game.toAct) game.step(rng.pick(game.legalActions()));
    return game.turn;
  });
}

export const loop: Benchmark = (options) => [
  { name: 'Whole random games, default options', value: ownLoop(options), unit: 'turns/s' },
];

export const game: Benchmark = (options) => {
  const figures = GAMES_AT_ONCE.flatMap((count): Figure[] => {
    const { decisions, turns } = randomPlay(options, count, false);
    const name = `Game, random play, ${count} at once`;
    return [
      { name, value: decisions, unit: 'decisions/s' },
      ...(count === 1 ? [{ name, value: turns, unit: 'turns/s' }] : []),
    ];
  });
  const logged = randomPlay(options, 1, true).decisions;
  return [...figures, { name: 'Game, random play, 1 at once, log on', value: logged, unit: 'decisions/s' }];
};

/** Positions from all through random games. */
function samplePositions({ scenarios }: BenchOptions, count: number): Game[] {
  const rng = new Rng(2);
  return Array.from({ length: count }, (_, seed) => {
    let position = createGame(scenarios[seed % scenarios.length], { seed });
    for (let steps = rng.below(400); steps > 0; steps--) {
      const next = position.clone();
      next.step(rng.pick(next.legalActions()));
      if (next.toAct) position = next;
    }
    return position;
  });
}

export const copies: Benchmark = (options) => {
  const rng = new Rng(3);
  const positions = samplePositions(options, 64);
  const views = positions.map((position) => position.look());
  // Keeping the copies stops the compiler from leaving them unmade.
  const kept = [...positions];
  const rateOf = (copy: (index: number) => Game) =>
    perSecond(options.seconds, () => {
      for (let index = 0; index < 512; index++) kept[index & 63] = copy(index & 63);
      return 512;
    });
  return [
    { name: 'clone', value: rateOf((index) => positions[index].clone()), unit: 'copies/s' },
    { name: 'fork', value: rateOf((index) => positions[index].fork(rng)), unit: 'copies/s' },
    {
      name: 'save and restore',
      value: rateOf((index) => restoreGame(positions[index].scenario, positions[index].save())),
      unit: 'copies/s',
    },
    {
      name: 'JSON view and resample',
      value: rateOf((index) => resample(positions[index].view(), rng)),
      unit: 'copies/s',
    },
    { name: 'resample', value: rateOf((index) => resample(views[index], rng)), unit: 'copies/s' },
    {
      name: 'state of one game',
      value: Math.max(...positions.map(({ state }) => state.cells.byteLength)),
      unit: 'bytes',
    },
  ];
};
