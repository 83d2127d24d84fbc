import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import * as z from 'zod';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { BEAT_MS, KEY_LIFE_MS, NOTICEABLE_MS, PREFIX } from './wire.ts';

const CONNECT_MS = 8000;
const BLOCK_SECONDS = 5;

/** Refusals that may pass: a full memory or disk, a failover, a start, a slow script, or a change of permissions. */
const PASSING = /\b(OOM|MISCONF|READONLY|NOREPLICAS|MASTERDOWN|LOADING|BUSY|NOPERM|ACL)\b|can't (run|access)/;
/** What ioredis and BullMQ send as they connect. Sending one of these again would never end. */
const GREETINGS = ['auth', 'hello', 'select', 'client', 'quit'];
/** A refused command is sent again once a beat, so after this many beats with no refusal they have ended. */
const CLEAR_BEATS = 3;
/** Needs what BullMQ needs: scripts, streams, and keys that a cluster would keep apart. It writes nothing. */
const PROBE = "return redis.call('xlen', KEYS[1]) + redis.call('xlen', KEYS[2])";

const decoded = z.string().transform((text) => decodeURIComponent(text));
const urlSchema = z.object({
  protocol: z.enum(['redis:', 'rediss:']),
  hostname: z.string().min(1),
  port: z.string(),
  username: decoded,
  password: decoded,
  pathname: z.string().regex(/^\/?\d*$/),
  search: z.literal(''),
  hash: z.literal(''),
});

/** The refusal never repeats the URL, as any part of a wrong one may be the password. */
function parseUrl(url: string): z.output<typeof urlSchema> {
  try {
    return urlSchema.parse(new URL(url));
  } catch {
    throw new InputError(
      'A Redis URL is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss://… for TLS. ' +
        'In a password, write / ? # % as %2F %3F %23 %25.',
    );
  }
}

/** Two connections to one Redis, which come back by themselves and hold commands until Redis takes them. */
export class Connection {
  readonly redis: Redis;
  /** For messages: "Redis at HOST:PORT". */
  readonly name: string;
  /** What Redis says, while it refuses commands. */
  refusal?: string;
  private beatsSinceRefusal = CLEAR_BEATS;
  private isOpen = false;
  private readonly blocking: Redis;
  private readonly password: string;
  private isClosed = false;

  private constructor(url: string) {
    const { protocol, hostname, port, username, password, pathname } = parseUrl(url);
    const host = hostname.replace(/^\[|\]$/g, '');
    this.redis = new Redis({
      host,
      port: Number(port || 6379),
      username,
      password,
      db: Number(pathname.slice(1)),
      tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
      protocol: 2,
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => BEAT_MS,
      // The check is an INFO, which hosts may forbid. A Redis that is not ready refuses commands instead.
      enableReadyCheck: false,
      reconnectOnError: (error) => this.noteRefusal(error) && 2,
      socketTimeout: KEY_LIFE_MS,
      disconnectTimeout: 0,
    });
    this.blocking = this.redis.duplicate();
    this.name = `Redis at ${hostname}:${this.redis.options.port}`;
    this.password = password;
  }

  /** The first attempt is the only one, so that a wrong URL is reported at once. */
  static async open(url: string): Promise<Connection> {
    const connection = new Connection(url);
    const clients = [connection.redis, connection.blocking];
    try {
      await new Promise((resolve, reject) => {
        setTimeout(
          () => reject(new Error(connection.refusal ?? `no answer in ${CONNECT_MS / 1000} s`)),
          CONNECT_MS,
        ).unref();
        for (const client of clients) client.on('error', reject);
        Promise.all(clients.map((client) => client.connect()))
          .then(() => connection.redis.eval(PROBE, 2, `${PREFIX}:probe:1`, `${PREFIX}:probe:2`))
          .then(resolve, reject);
      });
      connection.isOpen = true;
      return connection;
    } catch (error) {
      connection.close();
      if (/CROSSSLOT|CLUSTERDOWN|MOVED|cluster mode/.test(messageOf(error)))
        throw new InputError(`${connection.name} is in cluster mode, which acies cannot use. Give it a single server.`);
      if (Object(error).name === 'ReplyError')
        throw new InputError(`${connection.name} refuses this URL: ${connection.explain(error)}.`);
      throw new Failure(
        `${connection.name} cannot be reached: ${connection.explain(error)}. Is it running, and does it expect ` +
          `${connection.redis.options.tls ? 'TLS' : 'redis:// and not rediss://'}?`,
      );
    }
  }

  /** Whether to connect again and repeat the command. At the start, a lack of permission is a wrong URL. */
  private noteRefusal(error: Error): boolean {
    const mayPass = this.isOpen ? PASSING : /^(LOADING|BUSY)\b/;
    if (!mayPass.test(error.message) || GREETINGS.includes(Object(error).command?.name)) return false;
    this.refusal = this.explain(error).replace(/\.? script: .*/, '');
    this.beatsSinceRefusal = 0;
    return true;
  }

  /** For a message, while commands are held. */
  get trouble(): string {
    return `${this.name} ${this.refusal ? `refuses commands: ${this.refusal}` : 'does not answer'}.`;
  }

  /** What BullMQ is given. Its check of the version is an INFO too, and `open` has tried what it needs. */
  get forQueues() {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** Only this text may be shown of an error from ioredis: the error itself holds the command, which may be AUTH. */
  explain(error: unknown): string {
    const text = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.?\s*$/, '');
    return this.password ? text.replaceAll(this.password, '***') : text;
  }

  /**
   * The client, with all the commands of this tick going out in one write. A pipeline would do that too, but making
   * one copies each of BullMQ's scripts, which costs more than the commands.
   */
  get batch(): Redis {
    const { stream } = this.redis;
    stream.cork();
    process.nextTick(() => stream.uncork());
    return this.redis;
  }

  /** Adds to a list that someone listens to. One that nobody reads expires. */
  post(list: string, message: Buffer | string): Promise<unknown> {
    const { batch } = this;
    return Promise.all([batch.rpush(list, message), batch.pexpire(list, KEY_LIFE_MS)]);
  }

  async listen(list: string, onMessage: (message: Buffer) => void): Promise<void> {
    while (!this.isClosed) {
      // What is wrong with Redis also shows on the other connection, whose user reports it.
      const popped = await this.blocking
        .blpopBuffer(list, BLOCK_SECONDS)
        .catch(() => sleep(BEAT_MS, null, { ref: false }));
      if (popped) onMessage(popped[1]);
    }
  }

  /**
   * Calls `beat` at every beat but never twice at once, and `onSilence` with the time for which Redis has kept it
   * waiting or has refused commands. That is counted in beats, so a machine that slept does not wake to find its time up.
   */
  pulse(beat: () => Promise<void>, onSilence: (ms: number) => void): () => void {
    let waited = 0;
    let isBeating = false;
    const timer = setInterval(async () => {
      const wasRefused = this.beatsSinceRefusal++ === 0;
      if (this.beatsSinceRefusal > CLEAR_BEATS) this.refusal = undefined;
      waited = isBeating || this.refusal ? waited + BEAT_MS : 0;
      if (isBeating || wasRefused) onSilence(waited);
      if (isBeating) return;
      isBeating = true;
      await beat();
      isBeating = false;
    }, BEAT_MS);
    return () => clearInterval(timer);
  }

  /** Waits for last words to Redis, unless it does not answer. All that they would remove expires anyway. */
  async briefly(work: Promise<unknown>): Promise<void> {
    await Promise.race([work.catch(() => {}), sleep(NOTICEABLE_MS, undefined, { ref: false })]);
  }

  close(): void {
    this.isClosed = true;
    this.redis.disconnect();
    this.blocking.disconnect();
  }
}
