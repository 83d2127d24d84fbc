import { SIDE_NAMES } from '../env/board/side.ts';
import { Failure, InputError, messageOf } from '../env/errors.ts';
import { legalChoice } from '../env/game/legal.ts';
import { type Agent, observe } from '../env/game/view.ts';
import { bannersOf } from '../env/game/view-json.ts';
import type { Observation } from '../env/observations/observation.ts';
import { resultOf } from '../env/play/victory.ts';
import { deriveSeed, Rng } from '../env/random.ts';
import type { Choice } from '../env/state/actions.ts';
import { tell } from './events.ts';
import { boardOf, writePosition } from './position/write.ts';
import type { Answer, GuestEvent } from './protocol/answers.ts';
import type { Report } from './protocol/messages.ts';
import { allOptions } from './reports/options.ts';
import { takeReport } from './reports/take.ts';
import { newScript, type Script, withChoice } from './turn/script.ts';
import { Stop } from './turn/stop.ts';
import { waitingAt } from './waiting.ts';

const MOST_UNDONE = 100;
/** Each choice of a turn has its own stretch of the turn's stream. */
const NUMBERS_PER_CHOICE = 2 ** 22;

export interface SessionOptions {
  /** Undefined in a manual game. */
  agent: Agent | undefined;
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

/** One game of a front end, as its guest follows it. A method that throws has changed nothing. */
export class Session {
  private readonly settings: SessionOptions;
  private now: Snapshot;
  private readonly earlier: Snapshot[] = [];

  constructor(script: Script, settings: SessionOptions) {
    this.settings = settings;
    this.now = { script, events: 0, actions: 0 };
  }

  begin(): Promise<Answer> {
    return this.playOn(this.now.script);
  }

  async report(report: Report): Promise<Answer> {
    const before = this.now;
    const stop = new Stop(before.script);
    const script = takeReport(stop, report);
    if (!script) {
      const what = report.type === 'choice' ? `The choice "${report.choice}"` : `A report of type "${report.type}"`;
      const waiting = waitingAt(stop, this.settings.inputs);
      throw new InputError(waiting ? `${what} does not fit here. ${waiting.text}` : 'The game is over.');
    }
    const answer = await this.playOn(script);
    if (this.earlier.push(before) > MOST_UNDONE) this.earlier.shift();
    return answer;
  }

  undo(): Answer {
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

  options(): Report[] {
    return allOptions(new Stop(this.now.script));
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
  private async ask(agent: Agent, { state, script }: Stop): Promise<Choice> {
    const rng = new Rng(
      deriveSeed(this.settings.seed, 'guest', state.turn),
      NUMBERS_PER_CHOICE * script.choices.length,
    );
    try {
      return legalChoice(state, await agent.act(observe(state, script.bot), rng));
    } catch (error) {
      throw new Failure(`The agent ${agent.name} failed: ${messageOf(error)}`, { cause: error });
    }
  }

  /** Lets the bot play until something must be reported. */
  private async playOn(from: Script): Promise<Answer> {
    const { agent } = this.settings;
    const events: GuestEvent[] = [];
    const actions: string[] = [];
    let told = { ...this.now, script: from };
    for (;;) {
      let seen = 0;
      const stop = new Stop(told.script, (event, state) => {
        if (++seen > told.events) events.push(tell(event, state));
      });
      if (stop.need === 'misfit') throw new InputError('That does not fit with what has been reported this turn.');
      actions.push(...stop.actions.slice(told.actions));
      told = { script: stop.script, events: seen, actions: stop.actions.length };
      if (stop.need === 'next-turn') told = { script: newScript(stop.state, from.bot), events: 0, actions: 0 };
      else if (stop.need === 'bot' && agent) told.script = withChoice(stop.script, await this.ask(agent, stop));
      else {
        const answer = this.answer(stop, events, actions);
        this.now = told;
        return answer;
      }
    }
  }
}
