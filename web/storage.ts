// What survives a reload. Each game has a key of its own in localStorage, which is written at once, so no game
// replaces another. A model is too large for it, and goes to IndexedDB under its game's id.
import { del, get, set } from 'idb-keyval';
import * as z from 'zod';
import { type Action, type GameRecord, SIDE_NAMES, type SideName } from '../env/index.ts';

const FORMAT = 1;
/** Unfinished games stay until the player discards them. */
const FINISHED_KEPT = 5;

export interface OwnModel {
  name: string;
  bytes: Uint8Array;
}

export interface Replayed {
  record: GameRecord;
  /** The side that sits at the bottom. */
  side: SideName;
}

export interface SavedGame extends Replayed {
  /** A level, or the name of the user's model. */
  opponent: number | string;
  /** An action that would end the turn, and that the player has yet to confirm. */
  held?: Action;
  /** For the list of games. */
  turn?: number;
  savedAt?: number;
}

/** As much as the list of games reads. `replay` checks the rest. */
const listable = z.object({
  record: z.object({ scenario: z.object({ name: z.string() }) }),
  side: z.enum(SIDE_NAMES),
  opponent: z.union([z.number(), z.string()]),
});

/** The id is empty for the game of a page that kept only one. */
const keyOf = (name: string, id = '') => `acies/${FORMAT}/${name}${id && `/${id}`}`;

/** Undefined where the browser forbids storage, or it is full or damaged. */
function tried<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const textAt = (key: string) => tried(() => localStorage.getItem(key)) ?? undefined;
const parsed = <Value>(text?: string | null) => tried<Value>(() => JSON.parse(text ?? '') ?? undefined);

export const recallPace = () => parsed<number>(textAt(keyOf('pace')));
export const keepPace = (pace: number) => tried(() => localStorage.setItem(keyOf('pace'), String(pace)));

/** Each tab has a replay of its own. */
export const recallReplay = () =>
  parsed<Replayed>(tried(() => sessionStorage.getItem(keyOf('replay'))) ?? textAt(keyOf('replay')));
export const keepReplay = (replayed: Replayed) =>
  tried(() => sessionStorage.setItem(keyOf('replay'), JSON.stringify(replayed)));

/** What the browser would not store lasts as long as the page. */
const unstored = { games: new Map<string, SavedGame>(), models: new Map<string, OwnModel>() };

/** Calls back when another tab has written a key. Gives the function that stops it. */
export function watchStorage(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

/** One tab's hold on a stored game. It writes only over what it has read or written itself. */
export class GameSlot {
  private seen: string | undefined;

  constructor(readonly id: string) {}

  /** Another tab has played on since this one looked. */
  get isOutdated(): boolean {
    const text = textAt(keyOf('game', this.id));
    return text !== undefined && text !== this.seen;
  }

  read(): SavedGame | undefined {
    this.seen = textAt(keyOf('game', this.id));
    const saved = unstored.games.get(this.id) ?? parsed<SavedGame>(this.seen);
    return listable.safeParse(saved).success ? saved : undefined;
  }

  write(game: SavedGame): 'stored' | 'refused' | 'outdated' {
    unstored.games.delete(this.id);
    if (this.isOutdated) return 'outdated';
    const saved = { ...game, savedAt: Date.now() };
    const text = JSON.stringify(saved);
    tried(() => localStorage.setItem(keyOf('game', this.id), text));
    if (textAt(keyOf('game', this.id)) !== text) {
      unstored.games.set(this.id, saved);
      return 'refused';
    }
    this.seen = text;
    return 'stored';
  }
}

export interface ListedGame extends SavedGame {
  id: string;
}

/** The one played last comes first. */
export function storedGames(): ListedGame[] {
  const keys = tried(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(keyOf('game'))).map((key) => key.slice(keyOf('game').length + 1));
  return [...new Set([...ids, ...unstored.games.keys()])]
    .flatMap((id) => {
      const saved = new GameSlot(id).read();
      return saved ? [{ ...saved, id }] : [];
    })
    .sort((one, other) => (other.savedAt ?? 0) - (one.savedAt ?? 0));
}

export function discardGame({ id, opponent }: ListedGame): void {
  unstored.games.delete(id);
  tried(() => localStorage.removeItem(keyOf('game', id)));
  if (typeof opponent === 'string') tried(() => del(keyOf('model', id)).catch(() => {}));
}

/** Gives the new game's id, and tells whether it will survive a reload. */
export async function addGame(game: SavedGame, model?: OwnModel): Promise<{ id: string; isStored: boolean }> {
  const finished = storedGames().filter(({ record }) => record.result);
  finished.slice(FINISHED_KEPT).forEach(discardGame);
  const id = Date.now().toString(36);
  try {
    if (model) await set(keyOf('model', id), model);
  } catch {
    unstored.models.set(id, model as OwnModel);
  }
  return { id, isStored: new GameSlot(id).write(game) === 'stored' && !unstored.models.has(id) };
}

/** The opponent of that game. Undefined if the browser has lost it. */
export async function recallModel(id: string): Promise<OwnModel | undefined> {
  return unstored.models.get(id) ?? tried(() => get<OwnModel>(keyOf('model', id)).catch(() => undefined));
}
