import { perBattle } from '../../env/battle/per-battle.ts';
import type { Side } from '../../env/board/side.ts';
import { legalChoice } from '../../env/game/legal.ts';
import { View } from '../../env/game/view.ts';
import { choose, imagineRest } from '../../env/play/machine.ts';
import { rewardOf } from '../../env/play/victory.ts';
import { Rng } from '../../env/random.ts';
import { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { LAST_TURN } from '../../env/state/turn-state.ts';
import { PlayoutDice } from './dice.ts';
import type { Guide } from './guide.ts';
import { fingerprint, remembered } from './memo.ts';

/** More than any guess at a hand draws. */
const DRAWS_PER_SAMPLE = 64;

const deskFor = perBattle((battle) => ({ world: new State(battle), view: new View(battle) }));

export interface Playout {
  /** To the searching side, from -1 to 1. */
  value: number;
  /** How far the dice favoured South. */
  luck: number;
  /** Equal for two options that come to the same position before any die is thrown. */
  plan: number;
}

/** Tries one option in one sample: a guess at the other hand, with dice and draws. The result is reused. */
export type Play = (option: number, sample: number) => Playout;

/** Gives a maker of playouts from a view. A sample is the same for every option, and depends only on `seed`. */
export function playoutsBy(guide: Guide, turns: number): (root: View, seed: number) => Play {
  const choiceIn = remembered((view, seed) => legalChoice(view.state, guide.act(view, new Rng(seed))));
  const valueIn = remembered((view) => guide.value(view));
  const dice = new PlayoutDice();
  const result = { value: 0.5, luck: 0.5, plan: 0 };

  function valueTo(seat: Side, world: State, view: View): number {
    if (world.isOver) return rewardOf(world, seat);
    const judge = guide.valuesEitherSide ? seat : world.chooser;
    return (judge === seat ? 1 : -1) * valueIn(view.observe(world, judge));
  }

  return ({ state, seat }, seed) => {
    const { world, view } = deskFor(state.battle);
    const rng = new Rng(seed);
    // The other side's view says nothing of the cards that were kept, so a card is judged after the reply.
    const firstEnd = Math.min(LAST_TURN, state.turn + (state.step === STEP.card && !guide.valuesEitherSide ? 2 : 1));
    const lastEnd = state.active === seat ? Math.min(LAST_TURN, Math.max(firstEnd, state.turn + turns)) : firstEnd;
    const share = 1 / (lastEnd - firstEnd + 1);
    return (option, sample) => {
      rng.position = sample * DRAWS_PER_SAMPLE;
      imagineRest(world.copyFrom(state), seat, rng);
      world.askAlways = false;
      world.thrower = dice.thrower;
      dice.begin(seed | 0, sample);
      choose(world, state.option(option));
      result.value = 0;
      result.luck = 0;
      for (let end = firstEnd; end <= lastEnd; end++) {
        while (!world.isOver && world.turn < end) choose(world, choiceIn(view.observe(world, world.chooser)));
        result.value += share * valueTo(seat, world, view);
        result.luck += share * dice.luck;
      }
      result.plan = dice.opening || fingerprint(world);
      return result;
    };
  };
}
