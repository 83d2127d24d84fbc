// A front end for tests: a real seeded game, of which it reports what a table would show.
import { createGame, type GameEvent, hexName, Rng, SIDE_NAMES, type State } from '../../env/index.ts';
import { describeChoice, IGNORE, LEADER_AT, turnedFor } from '../../env/state/actions.ts';
import { STEP } from '../../env/state/step.ts';
import { bold } from '../support/policies.ts';

const SHOWN_BY_EVENTS =
  /^(card|enter|select|order|command|rally|move|attack|retreat|evade |via|direct|leave|advance|done)/;

/** The reports of moves that are followed at once by a roll for the piece's path, or that follow one. */
export const legs = new WeakSet();

export class FrontEnd {
  /** Reports still to be made. A silent one is made only if nothing follows from which to infer it. */
  private readonly unsent = [];
  private readonly rng: Rng;
  private isPlayersTurn = false;
  private lastCard;
  private lastMove;
  private isAfterHazard = false;
  readonly game;
  /** The guest cannot tell where the leader of the player's last Leadership Any Section stood. */
  isCommanderUnknown = false;

  constructor(
    scenario,
    seed: number,
    readonly bot,
    readonly isTerse: boolean,
    readonly policy = bold,
  ) {
    this.rng = new Rng(seed);
    let isDealt = false;
    const onEvent = (event, state) => {
      isDealt ||= event.type === 'turn';
      if (isDealt) this.see(event, state);
    };
    this.game = createGame(scenario, { seed, askAlways: true, onEvent });
  }

  private say(report, isSilent = false): void {
    this.unsent.push({ report, isSilent });
  }

  private see(event: GameEvent, state: State): void {
    const isPlayers = (piece) => SIDE_NAMES[state.sideOf(piece)] !== this.bot;
    // A hand that grows with banners draws in mid-turn.
    if (
      this.isPlayersTurn &&
      (event.type === 'turn' || (['draw', 'shuffle'].includes(event.type) && state.step === STEP.endTurn))
    ) {
      this.isPlayersTurn = false;
      this.say({ type: 'end' });
    }
    if (event.type === 'turn') this.isPlayersTurn = event.side !== this.bot;
    if (event.type === 'turn' && this.isPlayersTurn) this.isCommanderUnknown = false;
    const wasAfterHazard = this.isAfterHazard;
    this.isAfterHazard = ['trumpets', 'escape', 'marsh'].includes(event.purpose);
    if (this.isAfterHazard && this.lastMove) legs.add(this.lastMove);
    if (event.type !== 'roll') this.lastMove = undefined;
    if (event.type === 'roll' && event.faces.length > 0) this.say({ type: 'dice', faces: event.faces });
    if (event.type === 'number') this.say({ type: 'dice', faces: [event.value] });
    if (event.type === 'draw' && event.side === this.bot) this.say({ type: 'draw', card: event.card });
    if (event.type === 'card' && event.side !== this.bot) {
      this.lastCard = { type: 'card', card: event.card };
      this.isCommanderUnknown = (event.actsAs ?? event.card) === 'leadership-any-section';
      this.say(this.lastCard);
    }
    if (!('piece' in event) || event.piece === undefined || !isPlayers(event.piece)) return;
    if (event.type === 'entered' && state.battle.isLeader(event.piece)) this.unsent.at(-1).report.leader = true;
    else if (event.type === 'entered')
      this.say({ type: 'enter', hex: event.hex, unit: state.profile(event.piece).type });
    if (event.type === 'rally') this.say({ type: 'rally', hex: event.hex });
    if (event.type === 'response' && event.response === 'first-strike')
      this.say({ type: 'card', card: 'first-strike' });
    if (event.type === 'attack')
      this.say({ type: 'attack', from: event.from, to: event.to, ...(event.kind === 'throw' && { volley: true }) });
    if (event.type === 'travel' && event.how !== 'run') {
      const leader = state.battle.isLeader(event.piece);
      const { from, path } = event;
      this.lastMove = { type: 'move', from, to: path.at(-1), path, ...(leader && { leader }) };
      if (wasAfterHazard) legs.add(this.lastMove);
      this.say(this.lastMove);
    }
  }

  private announce(state: State, choice: number): void {
    const text = describeChoice(state, choice);
    const { name } = state.battle.steps[state.step];
    if (state.step === STEP.commander && text !== 'done' && !this.isTerse) {
      this.lastCard.commander = hexName(choice % LEADER_AT);
      this.isCommanderUnknown = false;
    }
    // After `select`, the deed itself tells a volley from a shot.
    if (SHOWN_BY_EVENTS.test(text) || (name === 'volley' && state.piece >= 0)) return;
    const isUsual =
      ['decline', 'stand', 'battle back', 'ambush'].includes(text) ||
      (state.step === STEP.flags && choice === IGNORE + state.optionCount - 1);
    this.say({ type: 'choice', choice: text }, this.isTerse && isUsual);
  }

  /** The next report, once the player has played as far as the bot allows. */
  nextReport() {
    const { game, unsent } = this;
    while (game.toAct && game.toAct !== this.bot) {
      const action = this.policy(game, this.rng);
      this.announce(game.state, turnedFor(game.state.chooser, action));
      game.step(action);
    }
    const spoken = unsent.findIndex(({ isSilent }) => !isSilent);
    if (spoken > 0) unsent.splice(0, spoken);
    // A game that the end of the player's turn decides shows nothing more.
    return unsent.shift()?.report ?? { type: 'end' };
  }
}
