import type { Benchmark } from './benchmark.ts';

/** Each is loaded only when it is run. */
export const BENCHMARKS: Record<string, () => Promise<Benchmark>> = {
  game: async () => (await import('./engine.ts')).game,
  loop: async () => (await import('./engine.ts')).loop,
  copies: async () => (await import('./engine.ts')).copies,
  'look-ahead': async () => (await import('./look-ahead.ts')).lookAhead,
  planes: async () => (await import('./environments.ts')).withPlanes,
  candidates: async () => (await import('./environments.ts')).withCandidates,
  tactics: async () => (await import('./environments.ts')).withTactics,
  pieces: async () => (await import('./environments.ts')).withPieces,
  env: async () => (await import('./environments.ts')).againstAggressor,
  players: async () => (await import('./players.ts')).players,
  exports: async () => (await import('./exports.ts')).exported,
  search: async () => (await import('./search.ts')).search,
  consul: async () => (await import('./consul.ts')).consul,
  review: async () => (await import('./consul.ts')).review,
  python: async () => (await import('./python.ts')).python,
  server: async () => (await import('./server.ts')).server,
  advise: async () => (await import('./advise.ts')).advise,
  eval: async () => (await import('./commands.ts')).match,
  training: async () => (await import('./training.ts')).training,
  minute: async () => (await import('./training.ts')).minute,
  scaling: async () => (await import('./scaling.ts')).scaling,
  imitation: async () => (await import('./training.ts')).imitation,
  value: async () => (await import('./value.ts')).value,
  redis: async () => (await import('./redis.ts')).redis,
  gradient: async () => (await import('./gradient.ts')).gradient,
  kernel: async () => (await import('./kernel.ts')).kernel,
  learning: async () => (await import('./commands.ts')).learning,
  startup: async () => (await import('./commands.ts')).startup,
};

/** The benchmarks on which each option has no effect. */
export const UNMOVED_BY = { scenario: ['kernel'], seconds: ['learning', 'minute', 'review', 'startup'] };

/** These take minutes, or need another program or package. */
export const ONLY_WHEN_NAMED = ['gradient', 'learning', 'minute', 'python', 'redis', 'scaling'];
export const USUAL_BENCHMARKS = Object.keys(BENCHMARKS).filter((name) => !ONLY_WHEN_NAMED.includes(name));
