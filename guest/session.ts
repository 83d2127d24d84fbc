import { SIDE_NAMES } from '../env/board/side.ts';
import { InputError } from '../env/errors.ts';
import { bannersOf } from '../env/game/view-json.ts';
import type { Observation } from '../env/observations/observation.ts';
import { resultOf } from '../env/play/victory.ts';
import { deriveSeed, Rng } from '../env/random.ts';
import type { Choice } from '../env/state/actions.ts';
import type { Bot } from './bot.ts';
import { tell } from './events.ts';
import { differencesFrom } from './position/compare.ts';
import { boardOf, writePosition } from './position/write.ts';
import type { Answer, GuestEvent } from './protocol/answers.ts';
import type { Message, Open, Report } from './protocol/messages.ts';
import type { Board } from './protocol/position.ts';
import { whatIsOwed } from './reports/causes.ts';
import { takeCorrection } from './reports/correct.ts';
import { allOptions } from './reports/options.ts';
import { takeReport } from './reports/take.ts';
import { newScript, optionsOf, type Script, withChoice } from './turn/script.ts';
import { Stop } from './turn/stop.ts';
import { allowedAt, placeOfVetoed, withVeto } from './turn/vetoes.ts';
import { waitingAt } from './waiting.ts';

const MOST_UNDONE = 100;
/** Each choice of a turn has its own stretch of the turn's stream. */
const NUMBERS_PER_CHOICE = 2 ** 22;

export interface SessionOptions {
  /** Undefined in a manual game. */
  bot: Bot | undefined;
  seed: number;
  /** What a manual game hands out for each of the bot's decisions. */
  inputs: Observation;
}

/** A script, and how many of its events and actions the front end has been told. */
interface Snapshot {
  script: Script;
  events: number;
  actions: number;
}

/** Where an answer has left the game, and what a veto needs to know of that answer. */
interface Answered extends Snapshot {
  said: readonly string[];
  /** Each time that the bot had a choice, with how many of the answer's actions and events came before. */
  decisions: readonly { at: Snapshot; kept: NonNullable<Answer['kept']> }[];
}

/** One game of a front end, as its guest follows it. A method that throws has changed nothing. */
export class Session {
  private readonly settings: SessionOptions;
  private now: Answered;
  private readonly earlier: Answered[] = [];

  constructor(script: Script, settings: SessionOptions) {
    this.settings = settings;
    this.now = { script, events: 0, actions: 0, said: [], decisions: [] };
  }

  begin(): Promise<Answer> {
    return this.playOn(this.now);
  }

  async take(message: Exclude<Message, Open>): Promise<Answer> {
    switch (message.type) {
      case 'undo':
        return this.undo();
      case 'look':
        return { ...this.status(), ...this.sight() };
      case 'options':
        return { ...this.status(), options: allOptions(new Stop(this.now.script)) };
      case 'compare':
        return { ...this.status(), differences: differencesFrom(new Stop(this.now.script).state, message.board) };
      case 'correct':
        return this.correct(message.board);
      case 'veto':
        return this.veto(message.action);
      default:
        return this.report(message);
    }
  }

  private report(report: Report): Promise<Answer> {
    const stop = new Stop(this.now.script);
    const script = takeReport(stop, report);
    if (script) return this.goOn({ ...this.now, script });
    const what = report.type === 'choice' ? `The choice "${report.choice}"` : `A report of type "${report.type}"`;
    const waiting = waitingAt(stop, this.settings.inputs);
    if (!waiting) throw new InputError('The game is over.');
    const owed = whatIsOwed(stop, report);
    throw new InputError(`${what} does not fit here${owed ? `: ${owed}` : ''}. ${waiting.text}`);
  }

  private async correct(board: Board): Promise<Answer> {
    const stop = new Stop(this.now.script);
    const differences = differencesFrom(stop.state, board);
    return { ...(await this.goOn({ ...this.now, script: takeCorrection(stop, board) })), differences };
  }

  private async veto(action: number | string): Promise<Answer> {
    if (!this.settings.bot) throw new InputError("In a manual game the front end picks the bot's actions itself.");
    const { said, decisions } = this.now;
    const place = placeOfVetoed(said, action);
    // The piece is chosen again with its hex or target, since another piece's deed may now be the best.
    for (const { at, kept } of decisions.filter(({ kept }) => [place - 1, place].includes(kept.actions))) {
      const script = withVeto(at.script, said.slice(kept.actions, place + 1));
      if (script) return { ...(await this.goOn({ ...at, script })), kept };
    }
    throw new InputError(
      `The rules leave the bot no choice but "${said[place]}". Let it stand, and "correct" the board.`,
    );
  }

  /** Plays on in a way that `undo` can take back. */
  private async goOn(from: Snapshot): Promise<Answer> {
    const before = this.now;
    const answer = await this.playOn(from);
    if (this.earlier.push(before) > MOST_UNDONE) this.earlier.shift();
    return answer;
  }

  private undo(): Answer {
    const snapshot = this.earlier.pop();
    if (!snapshot) throw new InputError('There is no report to take back.');
    this.now = snapshot;
    return { ...this.status(), ...this.sight() };
  }

  status(): Answer {
    return this.answer(new Stop(this.now.script), [], []);
  }

  sight(): Pick<Answer, 'board' | 'position'> {
    const { script } = this.now;
    return { board: boardOf(new Stop(script).state), position: writePosition(script.start, script.bot) };
  }

  private answer(stop: Stop, events: GuestEvent[], actions: string[]): Answer {
    const { state } = stop;
    return {
      ok: true,
      events,
      actions,
      waiting: waitingAt(stop, this.settings.inputs),
      turn: state.turn,
      active: SIDE_NAMES[state.active],
      banners: bannersOf(state),
      result: resultOf(state) ?? null,
    };
  }

  /** The bot's stream and view depend on this turn alone, so that a game taken up again goes on as it would have. */
  private ask(bot: Bot, { state, script }: Stop): Promise<Choice> {
    const rng = new Rng(
      deriveSeed(this.settings.seed, 'guest', state.turn),
      NUMBERS_PER_CHOICE * script.choices.length,
    );
    const allowed = allowedAt(state, script.vetoes);
    // Vetoes of earlier decisions may have left nothing, and the turn must go on.
    return bot.choose(state, script.bot, allowed.length > 0 ? allowed : optionsOf(state), rng);
  }

  /** Lets the bot play until something must be reported. */
  private async playOn(from: Snapshot): Promise<Answer> {
    const { bot } = this.settings;
    const decisions: Answered['decisions'][number][] = [];
    const events: GuestEvent[] = [];
    const actions: string[] = [];
    let told = from;
    for (;;) {
      let seen = 0;
      const stop = new Stop(told.script, (event, state) => {
        if (++seen > told.events) events.push(tell(event, state));
      });
      if (stop.need === 'misfit') throw new InputError('That does not fit with what has been reported this turn.');
      actions.push(...stop.actions.slice(told.actions));
      told = { script: stop.script, events: seen, actions: stop.actions.length };
      if (stop.need === 'next-turn') told = { script: newScript(stop.state, from.script.bot), events: 0, actions: 0 };
      else if (stop.need === 'bot' && bot) {
        decisions.push({ at: told, kept: { actions: actions.length, events: events.length } });
        told = { ...told, script: withChoice(stop.script, await this.ask(bot, stop)) };
      } else {
        const answer = this.answer(stop, events, actions);
        this.now = { ...told, said: [...actions], decisions };
        return answer;
      }
    }
  }
}
