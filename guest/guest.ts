import { levelAgent } from '../agents/search/levels.ts';
import { compileBattle } from '../env/battle/compile.ts';
import { parseSide } from '../env/board/side.ts';
import { Failure, InputError, messageOf } from '../env/errors.ts';
import type { Agent } from '../env/game/view.ts';
import { environmentOfPosition, migrateScenario } from '../env/migrations/migrate.ts';
import type { Scenario } from '../env/scenario.ts';
import type { State } from '../env/state/state.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { type Features, inputsFor, inputsOf } from '../models/inputs.ts';
import type { Model } from '../models/model.ts';
import { BUILT_IN_IDS, builtInNamed, earlierBuiltInNamed } from '../scenarios/built-in.ts';
import { parseScenario } from '../scenarios/file/parse.ts';
import { switchEach } from '../scenarios/switches.ts';
import { readPosition } from './position/read.ts';
import { type Answer, PROTOCOL_VERSION, type Reply, refusal } from './protocol/answers.ts';
import { type Message, messageSchema, type Open, parseWith } from './protocol/messages.ts';
import { Session } from './session.ts';
import { newScript } from './turn/script.ts';

export interface GuestOptions {
  /** Plays for the bot. Without one, a game is manual unless it asks for a level. */
  agent?: Agent;
  /** The network whose inputs a manual game gives, and which plays the levels. */
  model?: Model;
  /** The user's features, if the model was trained with some. */
  features?: Features;
  /** Makes the agent of a level, in place of the model. */
  atLevel?(level: number): Agent;
}

/** Joins one game at a time of a front end that keeps its own board, dice and deck. */
export interface Guest {
  /** Messages are taken in the order sent. A bad one gets a refusal, never an exception. */
  send(message: Message): Promise<Reply>;
}

/** Games of a built-in battle share one copy, and so all that is compiled from it. */
const shared = new Map<string, Scenario>();

function battleNamed(name: string): Scenario {
  if (BUILT_IN_IDS.includes(name) && !shared.has(name)) shared.set(name, builtInNamed(name));
  return shared.get(name) ?? builtInNamed(name);
}

function startIn(environment: number, { scenario: given, with: on, without, bot, position }: Open): State {
  const findBase = environment < ENVIRONMENT_VERSION ? (name: string) => earlierBuiltInNamed(name) : undefined;
  const scenario = typeof given === 'string' ? (findBase ?? battleNamed)(given) : parseScenario(given, { findBase });
  const [switched] = switchEach([scenario], { with: on, without });
  return readPosition(compileBattle(migrateScenario(switched, environment)), parseSide(bot), position);
}

function startOf(open: Open): State {
  const environment = environmentOfPosition(open.position);
  try {
    return startIn(environment, open);
  } catch (error) {
    // A front end that keeps only the fields it knows makes a position of today look like an earlier one.
    if (open.position.environment !== undefined || environment === ENVIRONMENT_VERSION) throw error;
    return startIn(ENVIRONMENT_VERSION, open);
  }
}

function agentOf({ level, manual, encoding }: Open, { agent, model, features, atLevel }: GuestOptions) {
  if (level === undefined && (manual ?? !agent)) return undefined;
  if (manual) throw new InputError('A manual game has no level.');
  if (encoding) throw new InputError('Only a manual game has an encoding.');
  const levelled = (at: number) => atLevel?.(at) ?? (model && levelAgent(at, model, { features }));
  const chosen = level === undefined ? agent : levelled(level);
  if (!chosen) throw new InputError(`This guest has no ${level === undefined ? 'agent' : 'levels'}.`);
  return chosen;
}

function openSession(open: Open, options: GuestOptions): Session {
  const { model, features } = options;
  const bot = parseSide(open.bot);
  const start = startOf(open);
  const inputs = open.encoding || !model ? inputsOf(open.encoding) : inputsFor(model.architecture, features);
  return new Session(newScript(start, bot), { agent: agentOf(open, options), seed: open.seed ?? 0, inputs });
}

/** A bot for a game that another program keeps. */
export function createGuest(options: GuestOptions = {}): Guest {
  let session: Session | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function open(message: Open): Promise<Answer> {
    const opened = openSession(message, options);
    const answer = await opened.begin();
    session = opened;
    return { ...answer, protocol: PROTOCOL_VERSION, environment: ENVIRONMENT_VERSION, ...opened.sight() };
  }

  async function answer(message: Message): Promise<Reply> {
    if (message.type === 'open') return open(message);
    if (!session) return refusal('no-game', 'No game is open. Begin with a message of type "open".');
    if (message.type === 'undo') return session.undo();
    if (message.type === 'look') return { ...session.status(), ...session.sight() };
    if (message.type === 'options') return { ...session.status(), options: session.options() };
    return session.report(message);
  }

  async function reply(given: unknown): Promise<Reply> {
    let message: Message | undefined;
    try {
      message = parseWith(messageSchema, given);
      return await answer(message);
    } catch (error) {
      if (error instanceof Failure) return refusal('failed', error.message);
      if (!(error instanceof InputError)) throw error;
      const refused = refusal(message ? 'impossible' : 'malformed', messageOf(error));
      return session && message && message.type !== 'open'
        ? { ...refused, waiting: session.status().waiting }
        : refused;
    }
  }

  return {
    send(message) {
      const replied = queue.then(() => reply(message));
      queue = replied.catch(() => {});
      return replied;
    },
  };
}
