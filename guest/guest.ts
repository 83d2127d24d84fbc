import * as z from 'zod';
import { levelAgent } from '../agents/search/levels.ts';
import { parseSide } from '../env/board/side.ts';
import { Failure, InputError, messageOf } from '../env/errors.ts';
import type { Agent } from '../env/game/view.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { type Features, inputsFor, inputsOf } from '../models/inputs.ts';
import type { Model } from '../models/model.ts';
import { advise } from './advice/advise.ts';
import { readMoment } from './advice/moment.ts';
import { inBattleOf } from './battles.ts';
import { Bot } from './bot.ts';
import { readPosition } from './position/read.ts';
import { type Advice, type Question, questionSchema } from './protocol/advice.ts';
import { type Answer, PROTOCOL_VERSION, type Refusal, type Reply, refusal } from './protocol/answers.ts';
import { type Message, messageSchema, type Open, parseWith } from './protocol/messages.ts';
import { Sequence } from './sequence.ts';
import { Session } from './session.ts';
import { newScript } from './turn/script.ts';

/** An agent that names its model gets its values from that, and not from the guest's. */
type GuestAgent = Agent & { model?: Model };

export interface GuestOptions {
  /** Plays for the bot. Without one, a game is manual unless it asks for a level. */
  agent?: GuestAgent;
  /** The network whose inputs a manual game gives, which plays the levels, and which values the options of `advise`. */
  model?: Model;
  /** The user's features, if the model was trained with some. */
  features?: Features;
  /** Makes the agent of a level, in place of the model. */
  atLevel?(level: number): GuestAgent;
}

/** Joins one game at a time of a front end that keeps its own board, dice and deck. */
export interface Guest {
  /** Messages are taken in the order sent. A bad one gets a refusal, never an exception. */
  send(message: Message): Promise<Reply>;
  /** A question needs no game, and changes none. */
  send(question: Question): Promise<Advice | Refusal>;
}

const anySchema = z.discriminatedUnion('type', [...messageSchema.options, questionSchema]);

/** Gives the bot of a level, or with none the guest's own. */
function botsOf({ agent, model, features, atLevel }: GuestOptions): (level?: number) => Bot {
  const bots = new Map<number | undefined, Bot>();
  function agentAt(level: number): GuestAgent {
    const network = model ?? agent?.model;
    const levelled = atLevel?.(level) ?? (network && { ...levelAgent(level, network, { features }), model: network });
    if (!levelled) throw new InputError('This guest has no levels.');
    return levelled;
  }
  return (level) => {
    if (!bots.has(level)) {
      const chosen = level === undefined ? agent : agentAt(level);
      bots.set(level, new Bot(chosen, chosen?.model ?? model, features));
    }
    return bots.get(level) as Bot;
  };
}

/** A bot for a game that another program keeps. */
export function createGuest(options: GuestOptions = {}): Guest {
  const botAt = botsOf(options);
  let game: { session: Session; sequence: Sequence } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function botOf({ level, manual, encoding }: Open): Bot | undefined {
    if (level === undefined && (manual ?? !options.agent)) return undefined;
    if (manual) throw new InputError('A manual game has no level.');
    if (encoding) throw new InputError('Only a manual game has an encoding.');
    if (!botAt(level).agent) throw new InputError('This guest has no agent.');
    return botAt(level);
  }

  async function open(message: Open): Promise<Answer> {
    if (game?.sequence.endsWith(message)) return game.sequence.recall(message) as Answer;
    const { model, features } = options;
    const { encoding, position, seed = 0 } = message;
    const side = parseSide(message.bot);
    const start = inBattleOf(message, (battle) => readPosition(battle, side, position));
    const inputs = encoding || !model ? inputsOf(encoding) : inputsFor(model.architecture, features);
    const session = new Session(newScript(start, side), { bot: botOf(message), seed, inputs });
    const answer = await session.begin();
    game = { session, sequence: new Sequence() };
    const versions = { protocol: PROTOCOL_VERSION, environment: ENVIRONMENT_VERSION };
    return game.sequence.note(message, { ...answer, ...versions, ...session.sight() });
  }

  async function answer(message: Message | Question): Promise<Reply | Advice> {
    if (message.type === 'advise')
      return advise(
        inBattleOf(message, (battle) => readMoment(battle, message)),
        message,
        botAt(message.level),
      );
    if (message.type === 'open') return open(message);
    if (!game) return refusal('no-game', 'No game is open. Begin with a message of type "open".');
    const { session, sequence } = game;
    return sequence.recall(message) ?? sequence.note(message, await session.take(message));
  }

  async function reply(given: unknown): Promise<Reply | Advice> {
    let message: Message | Question | undefined;
    try {
      message = parseWith(anySchema, given);
      return await answer(message);
    } catch (error) {
      if (error instanceof Failure) return refusal('failed', error.message);
      if (!(error instanceof InputError)) throw error;
      const refused = refusal(message ? 'impossible' : 'malformed', messageOf(error));
      const isInGame = message && message.type !== 'open' && message.type !== 'advise';
      return game && isInGame ? { ...refused, waiting: game.session.status().waiting } : refused;
    }
  }

  function send(message: Message | Question): Promise<Reply | Advice> {
    const replied = queue.then(() => reply(message));
    queue = replied.catch(() => {});
    return replied;
  }

  return { send } as Guest;
}
