import { createGuest, type Guest, type GuestOptions, type Message, type Reply } from '../../guest/index.ts';
import { refusal } from '../../guest/protocol/answers.ts';

export interface LobbyLimits {
  maxGames: number;
  idleMinutes: number;
}

interface Table {
  guest: Guest;
  lastUsed: number;
}

const NO_GAME = refusal('no-game', 'There is no such game. Open it from its last position.');
export const FAULT = refusal('failed', 'The server failed on this message. Its log has the cause.');

async function answer(guest: Guest, message: unknown): Promise<Reply> {
  try {
    return await guest.send(message as Message);
  } catch (error) {
    // Our own fault, or a plug-in's. The game is as it was, and the others go on.
    console.error(error);
    return FAULT;
  }
}

/** The open games, by name. */
export class Lobby {
  private readonly options: GuestOptions;
  private readonly limits: LobbyLimits;
  /** The longest unused comes first. */
  private readonly tables = new Map<string, Table>();
  /** Games that are not yet open, and hold a place. */
  private opening = 0;
  private questions = 0;

  constructor(options: GuestOptions, limits: LobbyLimits) {
    this.options = options;
    this.limits = limits;
  }

  /** Takes a message of type `open`, which replaces any game of that name. */
  async open(name: string, message: unknown): Promise<Reply> {
    if (this.tables.has(name)) return this.send(name, message);
    const full = refusal('full', `${this.limits.maxGames} games are open, which is the limit.`);
    if (!this.toClose(this.opening + 1)) return full;
    const guest = createGuest(this.options);
    this.opening++;
    const reply = await answer(guest, message);
    this.opening--;
    if (!reply.ok) return reply;
    // Only a game that did open takes another's place. That one may have been used again meanwhile.
    const idle = this.toClose(1);
    if (!idle) return full;
    for (const other of idle) this.tables.delete(other);
    this.tables.set(name, { guest, lastUsed: performance.now() });
    return reply;
  }

  async send(name: string, message: unknown): Promise<Reply> {
    const table = this.tables.get(name);
    if (!table) return NO_GAME;
    this.tables.delete(name);
    this.tables.set(name, { guest: table.guest, lastUsed: performance.now() });
    return answer(table.guest, message);
  }

  /** Takes a message of type `advise`. Each has a guest of its own, so that none waits for another. */
  async advise(question: unknown): Promise<Reply> {
    const { maxGames } = this.limits;
    if (this.questions >= maxGames) return refusal('full', `${maxGames} questions await answers, which is the limit.`);
    this.questions++;
    const reply = await answer(createGuest(this.options), question);
    this.questions--;
    return reply;
  }

  close(name: string) {
    return this.tables.delete(name) ? ({ ok: true } as const) : NO_GAME;
  }

  /** The idle games that must close to make room for so many more, or undefined if too few are idle. */
  private toClose(more: number): string[] | undefined {
    const excess = this.tables.size + more - this.limits.maxGames;
    const idle: string[] = [];
    for (const [name, { lastUsed }] of this.tables) {
      if (idle.length >= excess || performance.now() - lastUsed <= this.limits.idleMinutes * 60_000) break;
      idle.push(name);
    }
    return idle.length >= excess ? idle : undefined;
  }
}
