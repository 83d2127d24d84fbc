import { createGuest, type Guest, type GuestOptions, type Message, type Reply } from '../../agents/guest/index.ts';
import { refusal } from '../../agents/guest/protocol/answers.ts';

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

/** The open games, by name. */
export class Lobby {
  private readonly options: GuestOptions;
  private readonly limits: LobbyLimits;
  /** The longest unused comes first. */
  private readonly tables = new Map<string, Table>();

  constructor(options: GuestOptions, limits: LobbyLimits) {
    this.options = options;
    this.limits = limits;
  }

  /** Takes a message of type `open`, which replaces any game of that name. */
  async open(name: string, message: unknown): Promise<Reply> {
    if (this.tables.has(name)) return this.send(name, message);
    if (!this.makeRoom()) return refusal('full', `${this.limits.maxGames} games are open, which is the limit.`);
    this.tables.set(name, { guest: createGuest(this.options), lastUsed: 0 });
    const reply = await this.send(name, message);
    if (!reply.ok) this.tables.delete(name);
    return reply;
  }

  async send(name: string, message: unknown): Promise<Reply> {
    const table = this.tables.get(name);
    if (!table) return NO_GAME;
    this.tables.delete(name);
    this.tables.set(name, { guest: table.guest, lastUsed: performance.now() });
    try {
      return await table.guest.send(message as Message);
    } catch (error) {
      // Our own fault, or a plug-in's. The game is as it was, and the others go on.
      console.error(error);
      return FAULT;
    }
  }

  close(name: string) {
    return this.tables.delete(name) ? ({ ok: true } as const) : NO_GAME;
  }

  private makeRoom(): boolean {
    if (this.tables.size < this.limits.maxGames) return true;
    const [[name, { lastUsed }]] = this.tables;
    return performance.now() - lastUsed > this.limits.idleMinutes * 60_000 && this.tables.delete(name);
  }
}
