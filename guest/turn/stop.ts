// Plays a script as far as it goes.

import type { Piece } from '../../env/battle/profile.ts';
import { type Card, type CardName, cardNamed } from '../../env/board/cards.ts';
import { hexName } from '../../env/board/hex.ts';
import { opponent, parseSide, type Side } from '../../env/board/side.ts';
import type { WantedRoll } from '../../env/play/dice.ts';
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { type Choice, describeChoice, PLAY_CARD, playsCard } from '../../env/state/actions.ts';
import { type GameEvent, Log } from '../../env/state/events.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { DICE_STREAM } from '../../env/state/table-state.ts';
import { correctBoard } from '../position/change.ts';
import { deduceHand, offerUnseenCards } from './hidden-hand.ts';
import { inferOrders, ORDER_STEPS } from './orders.ts';
import type { Script } from './script.ts';

/** `leg` is the rest of the player's move. `misfit` is the end of a script that the rules do not allow. */
export type Need = 'player' | 'leg' | 'bot' | 'dice' | 'draw' | 'next-turn' | 'over' | 'misfit';

/** Thrown out of the engine's step as soon as it needs a die or a card that nobody has reported. */
class Interruption {
  readonly need: Need;

  constructor(need: Need) {
    this.need = need;
  }
}

/** Where a script ends. After a missing die or draw the state is in mid-step: it may be looked at, but not played on. */
export class Stop {
  readonly script: Script;
  readonly state: State;
  readonly need: Need;
  roll: WantedRoll | undefined;
  /** The pieces that the player's card is taken to have ordered, once it has come to that. */
  inferred: Piece[] | undefined;
  /** All that the bot has chosen this turn. */
  readonly actions: string[] = [];
  private choicesMade = 0;
  private drawsMade = 0;
  private correctionsMade = 0;

  /** The listener hears of each event but the player's orders, which are only inferred. */
  constructor(script: Script, listener?: (event: GameEvent, state: State) => void) {
    const state = script.start.clone();
    this.script = script;
    this.state = state;
    state.keyStream(DICE_STREAM, 0, 0);
    state.scriptedDice = script.dice;
    state.supplier = { supply: (roll) => this.awaitReport(roll) };
    state.log = new Log();
    state.log.listener = (event) => {
      this.vouchFor(event);
      if (event.type !== 'order' || state.active === script.bot) listener?.(event, state);
    };
    try {
      this.need = this.playOn();
    } catch (thrown) {
      if (!(thrown instanceof Interruption)) throw thrown;
      this.need = thrown.need;
    }
  }

  /** Makes the next correction, if the game is where it was waiting when that came. */
  private correct(isEnded?: boolean): boolean {
    const { state } = this;
    const next = this.script.corrections[this.correctionsMade];
    if (!next || next.choices !== this.choicesMade || next.draws !== this.drawsMade) return false;
    if (next.dice !== state.streamPosition(DICE_STREAM) || next.isEnded !== (isEnded ?? next.isEnded)) return false;
    this.correctionsMade++;
    state.clearOptions();
    correctBoard(state, next.change);
    return true;
  }

  private correctInMidStep(): void {
    while (this.correct()) if (this.state.isOver) throw new Interruption('over');
  }

  private awaitReport(roll: WantedRoll): undefined {
    this.correctInMidStep();
    if (this.state.streamPosition(DICE_STREAM) + roll.count <= this.script.dice.length) return;
    this.roll = roll;
    throw new Interruption('dice');
  }

  /** The engine logs each draw and each leg of a journey before it uses it. */
  private vouchFor(event: GameEvent): void {
    if (event.type === 'travel' && this.isUnreported(event)) throw new Interruption('leg');
    if (event.type === 'draw') this.correctDraw(parseSide(event.side), cardNamed(event.card as CardName));
  }

  private isUnreported({ piece, how, from }: Extract<GameEvent, { type: 'travel' }>): boolean {
    const { journey } = this.script;
    if (!journey?.isOpen || this.choicesMade !== journey.after) return false;
    return piece === journey.piece && how !== 'run' && from === hexName(journey.path[journey.path.length - 1]);
  }

  private correctDraw(side: Side, madeUp: Card): void {
    const { state, script } = this;
    state.forgetInHand(side, madeUp);
    if (side === script.bot) {
      this.correctInMidStep();
      if (this.drawsMade === script.draws.length) throw new Interruption('draw');
      state.assumeInHand(side, script.draws[this.drawsMade++]);
    }
    deduceHand(state, opponent(script.bot));
  }

  private playOn(): Need {
    const { state, script } = this;
    while (!state.isOver) {
      const { step } = state;
      if (step === STEP.endTurn && state.active !== script.bot) {
        if (this.correct(false)) continue;
        if (!script.isEnded) return 'player';
      }
      runStep(state);
      if (step === STEP.endTurn && !state.isOver) return 'next-turn';
      // A hand with no known card offers nothing.
      if (state.optionCount === 0 && step !== STEP.card) continue;
      const need = state.chooser === script.bot ? this.botChooses() : this.playerChooses();
      if (need) return need;
    }
    return 'over';
  }

  private nextChoice(): Choice | undefined {
    return this.script.choices[this.choicesMade++];
  }

  private botChooses(): Need | undefined {
    const { state } = this;
    if (state.optionCount > 1 && this.correct()) return undefined;
    const choice = state.optionCount === 1 ? state.option(0) : this.nextChoice();
    if (choice === undefined) return 'bot';
    if (!state.isOffered(choice)) return 'misfit';
    this.actions.push(describeChoice(state, choice));
    applyChoice(state, choice);
    return undefined;
  }

  private playerChooses(): Need | undefined {
    const { state, script } = this;
    if (ORDER_STEPS.includes(state.step)) {
      this.inferred = inferOrders(state, script.ordered, script.commander);
      return this.inferred ? undefined : 'misfit';
    }
    if (this.correct()) return undefined;
    const choice = this.nextChoice();
    if (choice === undefined) {
      offerUnseenCards(state);
      return 'player';
    }
    const isCard = playsCard(choice);
    if (!isCard && !state.isOffered(choice)) return 'misfit';
    if (isCard && state.inHand(state.chooser, choice - PLAY_CARD) === 0)
      state.assumeInHand(state.chooser, choice - PLAY_CARD);
    applyChoice(state, choice);
    return undefined;
  }
}
