// What survives a reload. Games go to localStorage, which is written at once; a model is too large for it.
import { get, set } from 'idb-keyval';
import type { GameRecord, SideName } from '../env/index.ts';

const FORMAT = 1;

export interface OwnModel {
  name: string;
  bytes: Uint8Array;
}

export interface SavedGame {
  record: GameRecord;
  side: SideName;
  /** A level, or the name of the user's model. */
  opponent: number | string;
}

interface Stored {
  game: SavedGame;
  replay: Omit<SavedGame, 'opponent'>;
  pace: number;
}

const keyOf = (name: string) => `acies/${FORMAT}/${name}`;

/** Undefined if nothing is stored, or nothing can be read. */
export function recall<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether the browser took it. */
export function keep<Name extends keyof Stored>(name: Name, value: Stored[Name]): boolean {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const recallModel = () => get<OwnModel>(keyOf('model'));
export const keepModel = (model: OwnModel) => set(keyOf('model'), model);
