// One game between a person and the bot. It holds the game; the page and the bot get only views.
import {
  type Action,
  DONE,
  deriveSeed,
  type Game,
  type GameEvent,
  type GameRecord,
  messageOf,
  replay,
  type SideName,
} from '../../env/index.ts';
import { afterChoice, type Hint, nextStep } from '../plan/plan.ts';
import type { SavedGame } from '../storage.ts';
import { type Option, optionsOf } from '../table/options.ts';
import { type Scene, scenesOf } from '../table/scene.ts';
import type { Bot } from '../thinker/start.ts';
import { RESPONSE_PAUSE_MS } from '../thinker/timing.ts';
import { END_TURN } from '../words/meanings.ts';
import { recordOf } from '../words/players.ts';
import { endsTurn, eventsAfter, isFinal, reachOf } from './foresight.ts';

/** How long each event is shown at normal pace, in milliseconds. A journey takes this for each hex. */
const SHOWN_FOR: Partial<Record<GameEvent['type'], number>> = {
  card: 1300,
  order: 140,
  rally: 400,
  travel: 260,
  entered: 500,
  attack: 550,
  roll: 1100,
  number: 250,
  loss: 550,
  eliminated: 500,
  banners: 400,
  rule: 500,
};

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export interface MatchHost {
  changed(): void;
  save(game: SavedGame): void;
  /** Multiplies the time of animations. At 0 there are none. */
  pace(): number;
}

export class Match {
  scene: Scene;
  /** `responding` is the bot's answer to a close combat, which always looks the same. */
  status: 'asking' | 'showing' | 'thinking' | 'responding' | 'over' = 'showing';
  /** What is left of the hinted plan, for as long as the player follows it. */
  hint: Hint | undefined;
  isHinting = false;
  /** A choice that would end the turn without saying so. It waits for the player to confirm it. */
  held: Option | undefined;
  failure: string | undefined;
  readonly side: SideName;
  private game: Game;
  /** The positions that the player may go back to, each with the option taken and the hint shown there. */
  private earlier: { game: Game; option: Option; hint?: Hint }[] = [];
  private isClosed = false;

  constructor(
    private readonly saved: SavedGame,
    private readonly bot: Bot,
    private readonly host: MatchHost,
  ) {
    const { record, side, held } = saved;
    const { turn } = replay(record);
    this.side = side;
    this.game = replay(record, { steps: 0 });
    // The last turn is gone through as it was played, so that as much can be taken back as before a reload.
    for (const action of record.actions)
      if (this.game.turn < turn) this.game.step(action);
      else this.apply(action, this.needsPlayer);
    this.scene = this.present();
    this.held = optionsOf(this.scene.view).find(({ action }) => action === held);
  }

  get look() {
    return this.game.look(this.side);
  }

  get record(): GameRecord {
    return recordOf({ ...this.saved, record: this.game.record() });
  }

  get canUndo(): boolean {
    return this.earlier.length > 0 || this.held !== undefined;
  }

  /** What the player may choose. Whatever ends the turn says so. */
  get options(): Option[] {
    if (this.status !== 'asking') return [];
    if (this.held) return [{ action: this.held.action, text: 'done', verb: 'done', label: END_TURN, isLeader: false }];
    return optionsOf(this.scene.view).map((option) =>
      option.action === DONE && endsTurn(this.game, DONE) ? { ...option, label: END_TURN } : option,
    );
  }

  /** The option that the hint takes now. */
  get hinted(): Action | undefined {
    return this.hint && nextStep(this.hint.steps, this.scene.view)?.action;
  }

  /** While a piece is picked up but has not acted: the position before. */
  private get beforeSelection(): Game | undefined {
    const last = this.earlier.at(-1);
    return last?.option.verb === 'select' ? last.game : undefined;
  }

  /** The pieces that the player may pick up in place of the one in hand. */
  get reselections(): Option[] {
    const view = this.status === 'asking' && !this.held && this.beforeSelection?.view(this.side);
    const current = this.earlier.at(-1)?.option.action;
    return view ? optionsOf(view).filter(({ verb, action }) => verb === 'select' && action !== current) : [];
  }

  reachOf(card: Option): string[] | undefined {
    return this.scene.view.decision?.name === 'card' && !this.held ? reachOf(this.game, card.action) : undefined;
  }

  begin(): Promise<void> {
    return this.playOn(async () => {});
  }

  close(): void {
    this.isClosed = true;
    this.bot.stop();
  }

  async choose(option: Option): Promise<void> {
    if (this.status !== 'asking' || this.isClosed) return;
    if (option.verb === 'select' && this.beforeSelection) this.goBack();
    const mustConfirm = !this.held && option.action !== DONE && endsTurn(this.game, option.action);
    this.held = mustConfirm ? option : undefined;
    if (!mustConfirm) return this.playOn(() => this.take(option.action, true));
    this.restate();
  }

  undo(): void {
    if (this.status !== 'asking' || this.isClosed || !this.canUndo) return;
    if (this.held) this.held = undefined;
    else this.goBack();
    this.restate();
  }

  async askHint(): Promise<void> {
    if (this.status !== 'asking' || this.held || this.hint || this.isHinting) return;
    const { scene } = this;
    this.isHinting = true;
    this.host.changed();
    try {
      const hint = await this.bot.hint(scene.view);
      if (this.scene === scene && this.status === 'asking') this.hint = hint;
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.isHinting = false;
    this.host.changed();
  }

  private goBack(): void {
    const { game = this.game, hint } = this.earlier.pop() ?? {};
    this.game = game;
    this.hint = hint;
    this.scene = this.present();
  }

  private restate(): void {
    this.scene = this.present();
    this.save();
    this.host.changed();
  }

  private present(): Scene {
    return { view: this.game.view(this.side), events: this.game.history(this.side) };
  }

  private save(): void {
    this.host.save({ ...this.saved, record: this.game.record(), turn: this.game.turn, held: this.held?.action });
  }

  private become(status: Match['status']): void {
    this.status = status;
    this.host.changed();
  }

  /** A sole option is taken unasked, unless it would end the turn, hide odds, or put an end to taking back. */
  private get needsPlayer(): boolean {
    if (this.game.toAct !== this.side) return false;
    const [sole, other] = this.game.legalActions();
    if (other !== undefined || this.beforeSelection || /^(card|select) /.test(this.game.describe(sole))) return true;
    return endsTurn(this.game, sole) || (this.earlier.length > 0 && eventsAfter(this.game, sole).some(isFinal));
  }

  private async playOn(first: () => Promise<void>): Promise<void> {
    try {
      await first();
      while (this.game.toAct && !this.isClosed) {
        if (this.game.toAct !== this.side) await this.take(await this.botAction());
        else if (this.needsPlayer) return this.become('asking');
        else await this.take(this.game.legalActions()[0]);
      }
      if (!this.isClosed) this.become('over');
    } catch (error) {
      this.failure = messageOf(error);
      this.host.changed();
    }
  }

  private async botAction(): Promise<Action> {
    const view = this.game.view();
    const isResponse = view.decision?.name === 'respond';
    if (view.legal.length === 1 && !isResponse) return view.legal[0].action;
    this.become(isResponse ? 'responding' : 'thinking');
    await this.bot.ready();
    const { seed, actions } = this.game.record();
    const pause = isResponse && sleep(RESPONSE_PAUSE_MS);
    const thought = this.bot.act(view, deriveSeed(seed, 'opponent', view.turn), actions.length);
    const [action] = await Promise.all([thought, pause]);
    return action;
  }

  /** Steps the game, keeps track of what can be taken back, and gives what happened as the player sees it. */
  private apply(action: Action, isChosen: boolean): GameEvent[] {
    const { game, hint, side } = this;
    const isOwn = game.toAct === side;
    const seen = game.events().length;
    const view = game.view(side);
    const option = optionsOf(view).find((each) => each.action === action);
    if (option && isChosen) this.earlier.push({ game: game.clone(), option, hint });
    if (option && hint) this.hint = afterChoice(hint, view, option) ?? (isChosen ? undefined : hint);
    game.step(action);
    const fresh = game.history(side).slice(seen);
    if (!isOwn || fresh.some(isFinal)) [this.earlier, this.hint] = [[], undefined];
    return fresh;
  }

  private async take(action: Action, isChosen = false): Promise<void> {
    if (this.isClosed) return;
    const fresh = this.apply(action, isChosen);
    // Before the dice are shown, so that a reload cannot unroll them.
    this.save();
    this.become('showing');
    for (const event of fresh) {
      const isKnown = isChosen && ['card', 'order', 'attack'].includes(event.type);
      for (const scene of scenesOf(this.scene, event)) {
        const ms = isKnown || this.isClosed ? 0 : (SHOWN_FOR[event.type] ?? 0) * this.host.pace();
        this.scene = scene;
        if (ms === 0) continue;
        this.host.changed();
        await sleep(ms);
      }
    }
    this.scene = this.present();
    if (this.hint && this.needsPlayer && this.hinted === undefined) this.hint = undefined;
  }
}
