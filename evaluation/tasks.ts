import type { Tasks } from '../workers/task.ts';

export const MATCH_TASKS: Tasks = { games: async () => (await import('./referee/watchdog.ts')).playGames };
