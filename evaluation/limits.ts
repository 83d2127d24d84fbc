// The command line's help reads these, so this file imports nothing.
export const DEFAULT_GAMES = 1000;
export const MAX_GAMES = 10_000_000;
export const MAX_TURNS = 10_000;
/** Seconds for one decision of a user's agent. */
export const DEFAULT_TIME_LIMIT = 10;
export const MAX_TIME_LIMIT = 86_400;
/** Where a sequential test gives up. */
export const MOST_GAMES_UNTIL_DECIDED = 20_000;
/** How near to 0.5 a score must be shown to lie for a sequential test to call the players even. */
export const DEFAULT_MARGIN = 0.02;
export const EXPERIMENT_GAMES = 10_000;
/** Plays both sides in a study of a battle. */
export const DEFAULT_STUDY_AGENT = 'tactician';
export const DEFAULT_ANCHOR = 'aggressor';
export const DEFAULT_PAIRING_GAMES = 400;
export const MAX_PLAYERS = 64;
