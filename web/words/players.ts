// Who plays a game, as a record names them and as the page does.
import type { GameRecord, SideName } from '../../env/index.ts';
import type { SavedGame } from '../storage.ts';

const HUMAN = 'human';

/** A level has the name that it has as an agent. */
export function recordOf({ record, side, opponent }: SavedGame): GameRecord {
  const bot = typeof opponent === 'number' ? `level${opponent}` : opponent;
  return { ...record, players: side === 'south' ? { south: HUMAN, north: bot } : { south: bot, north: HUMAN } };
}

export const opponentName = (opponent: SavedGame['opponent']) =>
  typeof opponent === 'number' ? `Level ${opponent}` : opponent;

/** Undefined if the record does not say. */
export function playerName({ players }: GameRecord, side: SideName): string | undefined {
  const name = players?.[side];
  if (typeof name !== 'string') return undefined;
  return name === HUMAN ? 'Human' : name.replace(/^level(\d)$/, 'Level $1');
}

/** South, if neither or both were human. */
export const humanSideOf = ({ players }: GameRecord): SideName =>
  players?.north === HUMAN && players.south !== HUMAN ? 'north' : 'south';

export const verdictOf = (result: GameRecord['result'], side: SideName) =>
  result === side ? 'Victory' : result === 'draw' ? 'A draw' : 'Defeat';
