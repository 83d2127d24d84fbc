// One game between a person and the bot. It holds the game; the page and the bot get only views.
import {
  type Action,
  deriveSeed,
  type Game,
  type GameEvent,
  messageOf,
  replay,
  type SideName,
} from '../../env/index.ts';
import type { SavedGame } from '../storage.ts';
import { type Option, optionsOf } from '../table/options.ts';
import { type Scene, scenesOf } from '../table/scene.ts';
import type { Opinion } from '../thinker/opinion.ts';
import type { StartedThinker } from '../thinker/start.ts';
import { RESPONSE_PAUSE_MS } from '../thinker/timing.ts';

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
/** After one of these the player knows something new, so nothing before it can be taken back. */
const FINAL: GameEvent['type'][] = ['roll', 'number', 'draw', 'attack', 'turn', 'end'];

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
  hint: Opinion | undefined;
  failure: string | undefined;
  readonly side: SideName;
  private game: Game;
  /** The positions that the player may go back to, and the option taken in each. */
  private earlier: { game: Game; option: Option }[] = [];
  private isClosed = false;

  constructor(
    private readonly saved: SavedGame,
    private readonly bot: StartedThinker,
    private readonly host: MatchHost,
  ) {
    this.side = saved.side;
    this.game = replay(saved.record);
    this.scene = this.present();
  }

  get look() {
    return this.game.look(this.side);
  }

  get record() {
    return this.game.record();
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  /** While a piece is picked up but has not acted: the position before. */
  private get beforeSelection(): Game | undefined {
    const last = this.earlier.at(-1);
    return last?.option.verb === 'select' ? last.game : undefined;
  }

  /** The pieces that the player may pick up in place of the one in hand. */
  get reselections(): Option[] {
    const view = this.beforeSelection?.view(this.side);
    const current = this.earlier.at(-1)?.option.action;
    return view ? optionsOf(view).filter(({ verb, action }) => verb === 'select' && action !== current) : [];
  }

  /** The hexes that a card could order. Undefined if dice decide, or a special rule has a question first. */
  reachOf(card: Option): string[] | undefined {
    const trial = this.game.clone();
    trial.step(card.action);
    const fresh = trial.events().slice(this.scene.events.length);
    if (fresh.some(({ type }) => type === 'roll')) return undefined;
    if (fresh.some(({ type }) => FINAL.includes(type))) return [];
    const options = optionsOf(trial.view(this.side));
    if (options.some(({ text }) => text === 'decline')) return undefined;
    const commanders = options.filter(({ verb }) => verb === 'command');
    const offered = commanders.length > 0 ? commanders : options.filter(({ verb }) => verb === 'order');
    return [...offered, ...fresh.filter((event) => event.type === 'order')].flatMap(({ hex }) => hex ?? []);
  }

  begin(): Promise<void> {
    return this.playOn(async () => {});
  }

  close(): void {
    this.isClosed = true;
    this.bot.stop();
  }

  async choose(option: Option): Promise<void> {
    if (this.status !== 'asking') return;
    const followsHint = option.verb === 'select' && this.hint?.preferences[0].action === option.action;
    if (option.verb === 'select' && this.beforeSelection) this.undo();
    this.earlier.push({ game: this.game.clone(), option });
    await this.playOn(() => this.take(option.action, true));
    if (followsHint) await this.askHint();
  }

  undo(): void {
    const last = this.status === 'asking' && this.earlier.pop();
    if (!last) return;
    this.game = last.game;
    this.hint = undefined;
    this.scene = this.present();
    this.save();
    this.host.changed();
  }

  async askHint(): Promise<void> {
    if (this.status !== 'asking') return;
    const { scene } = this;
    const opinion = await (await this.bot.ready).thinker.judge(scene.view);
    if (this.scene !== scene || this.status !== 'asking') return;
    this.hint = opinion;
    this.host.changed();
  }

  private present(): Scene {
    return { view: this.game.view(this.side), events: this.game.history(this.side) };
  }

  /** A piece that is only picked up is put down again by a reload. */
  private save(): void {
    this.host.save({ ...this.saved, record: (this.beforeSelection ?? this.game).record() });
  }

  private become(status: Match['status']): void {
    this.status = status;
    this.host.changed();
  }

  /** A sole option is taken unasked, unless the player would lose sight of odds or the chance to take something back. */
  private get needsPlayer(): boolean {
    const { legal, decision } = this.scene.view;
    if (legal.length > 1 || decision?.name === 'card' || legal[0].text.startsWith('select')) return true;
    return this.beforeSelection !== undefined || (decision?.name === 'battles' && this.canUndo);
  }

  private async playOn(first: () => Promise<void>): Promise<void> {
    this.hint = undefined;
    try {
      await first();
      while (this.game.toAct && !this.isClosed) {
        if (this.game.toAct !== this.side) await this.take(await this.botAction());
        else if (this.needsPlayer) return this.become('asking');
        else await this.take(this.game.legalActions()[0]);
      }
      this.become('over');
    } catch (error) {
      this.failure = messageOf(error);
      this.host.changed();
    }
  }

  private async botAction(): Promise<Action> {
    this.earlier = [];
    const view = this.game.view();
    const isResponse = view.decision?.name === 'respond';
    if (view.legal.length === 1 && !isResponse) return view.legal[0].action;
    this.become(isResponse ? 'responding' : 'thinking');
    const { thinker } = await this.bot.ready;
    const { seed, actions } = this.record;
    const pause = isResponse && sleep(RESPONSE_PAUSE_MS);
    const [action] = await Promise.all([thinker.act(view, deriveSeed(seed, 'opponent', actions.length)), pause]);
    return action;
  }

  private async take(action: Action, isPlayers = false): Promise<void> {
    if (this.isClosed) return;
    this.game.step(action);
    const outcome = this.present();
    const fresh = outcome.events.slice(this.scene.events.length);
    if (fresh.some(({ type }) => FINAL.includes(type))) this.earlier = [];
    // Before the dice are shown, so that a reload cannot unroll them.
    this.save();
    this.become('showing');
    for (const event of fresh) {
      const isKnown = isPlayers && ['card', 'order', 'attack'].includes(event.type);
      for (const scene of scenesOf(this.scene, event)) {
        const ms = isKnown || this.isClosed ? 0 : (SHOWN_FOR[event.type] ?? 0) * this.host.pace();
        this.scene = scene;
        if (ms === 0) continue;
        this.host.changed();
        await sleep(ms);
      }
    }
    this.scene = outcome;
  }
}
