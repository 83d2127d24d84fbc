import { InputError } from '../../../env/errors.ts';
import { createGame, type Game, restoreGame } from '../../../env/game/game.ts';
import { deriveSeed } from '../../../env/random.ts';
import { inputsOf, sizesOf } from '../../../models/inputs.ts';
import { loadFeatures, loadLead } from '../../../models/own-code.node.ts';
import { scenarioOfGame } from '../../../scenarios/set.ts';
import type { Battles } from '../../learner.ts';
import type { Arena } from './arena.ts';
import { BattleEpisode } from './episode.ts';
import { type Opponent, Rivals } from './rivals.ts';
import { LUCK_SIZE } from './roll-luck.ts';

export interface PpoBattles extends Battles {
  /** Only self-play, by default. */
  opponents?: Opponent[];
  measuresLuck?: boolean;
}

const MOST_FALSE_STARTS = 100;

interface Origin {
  seed: number;
  index: number;
  /** The past network that it meets, if it meets one. */
  update: number;
}

/** Commands & Colors as an arena. South is seat 0. */
export async function battleArena({
  set,
  maxTurns,
  opponents = [],
  encoding,
  measuresLuck,
  code = {},
}: PpoBattles): Promise<Arena> {
  const { space, writer } = inputsOf(encoding, code.features ? await loadFeatures(code.features) : undefined);
  const terms = { maxTurns, measuresLuck, lead: code.lead ? await loadLead(code.lead) : undefined };
  const rivals = await Rivals.open(opponents, code);
  const episode = (game: Game, origin: Origin, draws: number) =>
    new BattleEpisode(game, origin, terms, writer(), rivals.of(origin.seed, origin.update, draws));
  return {
    ...sizesOf(space),
    space,
    maxRows: space.rows.most,
    luckSize: measuresLuck ? LUCK_SIZE : 0,
    meet: (past) => rivals.meet(past),
    start(seed, index) {
      const scenario = scenarioOfGame(set, index, seed);
      for (let attempt = 0; attempt < MOST_FALSE_STARTS; attempt++) {
        const game = createGame(scenario, { seed: deriveSeed(seed, 'attempt', attempt), log: false });
        const begun = episode(game, { seed, index, update: rivals.pickPast(seed) }, 0);
        if (begun.result === undefined) return begun;
      }
      throw new InputError(
        `${scenario.name} ends before the network has a decision to make, so there is nothing to learn.`,
      );
    },
    restore(saved) {
      const { bytes, rivalDraws, ...origin } = saved as ReturnType<BattleEpisode<Origin>['save']>;
      const game = restoreGame(scenarioOfGame(set, origin.index, origin.seed), bytes, { log: false });
      return episode(game, origin, rivalDraws);
    },
  };
}
