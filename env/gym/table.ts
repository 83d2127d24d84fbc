import { compileBattle } from '../battle/compile.ts';
import { perBattle } from '../battle/per-battle.ts';
import { NONE, parseSide, type Side } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { choiceOf } from '../game/legal.ts';
import { type Agent, View } from '../game/view.ts';
import { choose, startGame } from '../play/machine.ts';
import { dependsOnHand } from '../play/tells.ts';
import { deriveSeed, Rng } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import type { Choice } from '../state/actions.ts';
import { State } from '../state/state.ts';
import { type Battles, DEFAULT_MAX_TURNS, type EnvOptions } from './options.ts';

const MOST_FALSE_STARTS = 1000;

function pickBattle(battles: Battles, turn: number, seed: number): Scenario {
  if (typeof battles === 'function') return battles(seed);
  return 'length' in battles ? battles[turn % battles.length] : battles;
}

// One view of each battle serves every table, since a view is read and done with before the next is made.
const viewFor = perBattle((battle) => new View(battle));

/** One slot of an environment: game after game, with the opponent's moves made for it. */
export class Table {
  state: State | undefined = undefined;
  /** The caller's side: against an opponent its own, and in self-play the one that acts or acted last. */
  seat: Side = NONE;
  gameSeed = 0;
  private view: View | undefined = undefined;
  private opponentRng = new Rng(0);
  private seed = 0;
  private gamesBegun = 0;
  private readonly slot: number;
  private readonly battles: Battles;
  private readonly opponent: Agent | undefined;
  private readonly side: EnvOptions<unknown>['side'];
  private readonly maxTurns: number;
  private readonly hidesForcedMoves: boolean;

  constructor(slot: number, battles: Battles, options: Omit<EnvOptions<unknown>, 'encoding'>) {
    this.slot = slot;
    this.battles = battles;
    this.opponent = options.opponent;
    this.side = options.side;
    this.maxTurns = options.maxTurns ?? DEFAULT_MAX_TURNS;
    this.hidesForcedMoves = options.hideForcedMoves ?? false;
    this.reseed(options.seed ?? 0);
  }

  /** A slot's games depend on the seed and its number alone, not on how many slots there are. */
  reseed(seed: number): void {
    this.seed = deriveSeed(seed, 'slot', this.slot);
    this.gamesBegun = 0;
  }

  get game(): State {
    if (!this.state) throw new InputError('Call reset() before anything else.');
    return this.state;
  }

  get isTruncated(): boolean {
    return !this.game.isOver && this.game.turn > this.maxTurns;
  }

  get hasEnded(): boolean {
    return this.game.isOver || this.game.turn > this.maxTurns;
  }

  /** Begins the next game in which the caller has a decision to make. */
  begin(): void {
    for (let tries = 0; tries < MOST_FALSE_STARTS; tries++) {
      const number = this.gamesBegun++;
      const turn = this.slot + number;
      this.gameSeed = deriveSeed(this.seed, 'game', number);
      // Against an opponent each battle comes twice running, so that alternating sides sees both.
      const battle = compileBattle(pickBattle(this.battles, this.opponent ? turn >> 1 : turn, this.gameSeed));
      if (this.state?.battle !== battle) {
        this.state = new State(battle);
        this.view = viewFor(battle);
      }
      this.seat = !this.side || this.side === 'alternate' ? turn & 1 : parseSide(this.side);
      if (this.opponent) this.opponentRng = new Rng(deriveSeed(this.gameSeed, 'opponent'));
      this.state.askAlways = this.hidesForcedMoves;
      startGame(this.state, this.gameSeed);
      this.playOn();
      if (!this.hasEnded) return;
    }
    throw new InputError(`${MOST_FALSE_STARTS} games in a row ended before the first decision. Is maxTurns too low?`);
  }

  take(choice: Choice): void {
    choose(this.game, choice);
    this.playOn();
  }

  /** Good until any table looks again. */
  look(seat = this.seat): View {
    return (this.view as View).observe(this.game, seat);
  }

  private playOn(): void {
    const { game, opponent } = this;
    while (!this.hasEnded) {
      if (this.hidesForcedMoves && this.isPlainlyForced()) choose(game, game.option(0));
      else if (!opponent || game.chooser === this.seat) break;
      else choose(game, choiceOf(game, opponent, this.look(game.chooser), this.opponentRng));
    }
    if (!opponent && !game.isOver) this.seat = game.chooser;
  }

  /** Whether both sides can see that the pending decision has one option. */
  private isPlainlyForced(): boolean {
    return this.game.optionCount === 1 && !dependsOnHand(this.game, (side) => this.look(side).state);
  }
}
