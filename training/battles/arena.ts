import { CANDIDATE_LAYOUT } from '../../env/encodings/candidates.ts';
import { InputError } from '../../env/errors.ts';
import { createGame, type Game, restoreGame } from '../../env/game/game.ts';
import { deriveSeed } from '../../env/random.ts';
import { type Encoding, inputSizes, inputWriter } from '../../models/inputs.ts';
import type { OwnCode } from '../../models/model.ts';
import { loadFeatures, loadLead } from '../../models/own-code.node.ts';
import { type ScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import type { Arena } from '../ppo/arena.ts';
import { BattleEpisode } from './episode.ts';
import { LUCK_SIZE } from './luck.ts';
import { type Opponent, Rivals } from './rivals.ts';

/** What a run plays, as plain data. */
export interface Battles {
  /** The games take these in turn. */
  set: ScenarioSet;
  maxTurns: number;
  /** Only self-play, by default. */
  opponents?: Opponent[];
  encoding?: Encoding;
  measuresLuck?: boolean;
  /** Absolute paths of the user's modules. */
  code?: OwnCode & { lead?: string };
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
}: Battles): Promise<Arena> {
  const features = code.features ? await loadFeatures(code.features) : undefined;
  const terms = { maxTurns, measuresLuck, lead: code.lead ? await loadLead(code.lead) : undefined };
  const rivals = await Rivals.open(opponents, code);
  const episode = (game: Game, origin: Origin, draws: number) =>
    new BattleEpisode(
      game,
      origin,
      terms,
      inputWriter(encoding, features),
      rivals.of(origin.seed, origin.update, draws),
    );
  return {
    ...inputSizes(encoding, features),
    maxRows: CANDIDATE_LAYOUT.maxRows,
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
