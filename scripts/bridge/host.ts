import { drawSvg } from '../../env/draw/svg.ts';
import { drawText } from '../../env/draw/text.ts';
import { InputError, messageOf } from '../../env/errors.ts';
import type { View } from '../../env/game/view.ts';
import { viewEncoder } from '../../env/observations/observation.ts';
import { findObservation } from '../../env/observations/registry.ts';
import type { DieResult } from '../../env/play/dice.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import { scenarioOfGame } from '../../scenarios/set.ts';
import { agentNamed } from './agents.ts';
import { type AnyBatch, type AnyObservation, layoutOf, observationOf, partsOf } from './arrays.ts';
import { arraysFrame, type Frame, jsonFrame } from './frames.ts';
import { HeldGame } from './held-game.ts';
import { HeldGames, loadSet } from './held-games.ts';
import type { Request, RequestTo } from './requests.ts';

type Held = HeldGame | HeldGames;

const encoders = new WeakMap<AnyObservation, (view: View) => AnyBatch>();

function encoded(observation: AnyObservation, view: View): Frame {
  const encode = encoders.get(observation) ?? viewEncoder(observation);
  encoders.set(observation, encode);
  return arraysFrame(partsOf(observation.space, encode(view)));
}

async function shown(view: View, { form }: RequestTo<'look'>): Promise<Frame> {
  if (form !== 'pixels') return jsonFrame(form === 'view' ? view : (form === 'svg' ? drawSvg : drawText)(view));
  const { drawPixels, FRAME } = await import('./pixels.ts');
  return arraysFrame([Int32Array.of(FRAME.height, FRAME.width), await drawPixels(view.toJSON())]);
}

async function newGame(request: RequestTo<'new_game'>): Promise<HeldGame> {
  const { scenario, seed, dice, ask_always: askAlways } = request;
  const set = await loadSet([scenario], request);
  if (set.scenarios.length > 1) throw new InputError(`A game has one battle, and ${scenario} is a set of them.`);
  return HeldGame.begin(scenarioOfGame(set, 0, seed), { seed, dice: dice as DieResult[], askAlways }, seed);
}

function enter(folder: string): void {
  try {
    if (folder !== process.cwd()) process.chdir(folder);
  } catch (error) {
    throw new InputError(`The folder ${folder} cannot be entered: ${messageOf(error)}.`);
  }
}

/** The objects of one Python client, by the ids that it gave them. Copies live beside their original, so they start no process. */
export class Host {
  private readonly held = new Map<number, Held>();

  release(ids: Iterable<number>): void {
    for (const id of ids) this.held.delete(id);
  }

  /** The id, then the actions. */
  step(numbers: Float64Array): Frame {
    const games = this.games({ id: numbers[0] });
    games.env.step(numbers.subarray(1));
    return games.results();
  }

  async answer(request: Request): Promise<Frame> {
    if ('folder' in request) enter(request.folder);
    switch (request.call) {
      case 'reset':
      case 'restore':
      case 'put':
      case 'resample':
      case 'current':
        return this.games(request).change(request);
      case 'look':
        return shown(this.view(request), request);
      case 'observe': {
        const { encoding } = request;
        return encoded(
          encoding === undefined ? this.games(request).observation : findObservation(encoding),
          this.view(request),
        );
      }
      case 'records':
        return (await import('./records.ts')).decisionsOf(request);
      default:
        return jsonFrame(await this.valueFor(request));
    }
  }

  private async valueFor(request: Request): Promise<unknown> {
    switch (request.call) {
      case 'open': {
        const games = await HeldGames.open(request);
        this.held.set(request.into, games);
        return {
          layout: layoutOf(games.observation),
          count: games.env.count,
          plugins: await loadPlugins(request.plugins),
        };
      }
      case 'check':
        return this.games(request).env.check(request.actions);
      case 'seed':
        return this.games(request).gameSeed(request.slot);
      case 'game':
        return this.keep(request, this.games(request).game(request.slot));

      case 'new_game':
        return this.keep(request, await newGame(request));
      case 'restore_game':
        return this.keep(request, HeldGame.restore(request.saved));
      case 'replay': {
        const { recordOf } = await import('./records.ts');
        return this.keep(request, HeldGame.replay(recordOf(request.record), request.steps ?? undefined));
      }
      case 'move': {
        const { into, move } = request;
        const game = this.game(request);
        return into === undefined ? game.make(move).summary : this.keep({ into }, game.copy().make(move));
      }
      case 'guess':
        return this.keep(request, this.game(request).guess(request.side ?? undefined, request.seed));
      case 'outcomes':
        return this.game(request).game.outcomes();
      case 'record':
        return this.game(request).game.record();
      case 'history':
        return this.view({ ...request, slot: 0 }).history();

      case 'copy':
        return this.keep(request, this.any(request).copy());
      case 'save':
        return this.any(request).save();
      case 'ask':
        return this.any(request).ask(await agentNamed(request.agent, 'agent'), request.seed ?? undefined);
      case 'legal':
        return this.any(request).legal(request.slot);

      case 'plugins':
        return loadPlugins(request.plugins);
      case 'layout':
        return layoutOf(await observationOf(request));
      case 'load_model':
        return (await import('./models.ts')).openModel(request);
      case 'new_model':
        return (await import('./models.ts')).newModel(request);
      case 'save_model':
        return (await import('./models.ts')).storeModel(request);
    }
  }

  private keep({ into }: { into: number }, held: Held): unknown {
    this.held.set(into, held);
    return held instanceof HeldGame ? held.summary : null;
  }

  private any({ id }: { id: number }): Held {
    const held = this.held.get(id);
    if (!held) throw new InputError(`Nothing is open under the id ${id}.`);
    return held;
  }

  private games(request: { id: number }): HeldGames {
    const held = this.any(request);
    if (held instanceof HeldGames) return held;
    throw new InputError('That call is for many games, and this is one.');
  }

  private game(request: { id: number }): HeldGame {
    const held = this.any(request);
    if (held instanceof HeldGame) return held;
    throw new InputError('That call is for one game, and these are many.');
  }

  private view(request: Pick<RequestTo<'look'>, 'id' | 'slot' | 'side'>): View {
    return this.any(request).view(request.slot, request.side ?? undefined);
  }
}
