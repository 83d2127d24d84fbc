import { listOf, oneOrMore, sideSchema, whole } from '../battle/parameters.ts';
import { defineRule } from '../battle/rule.ts';
import { parseSide } from '../board/side.ts';
import { draw } from '../play/deck.ts';
import { LIMITS } from '../scenario.ts';
import type { State } from '../state/state.ts';

export const growingHand = defineRule({
  name: 'growing-hand',
  summary:
    "A side's hand, and with it its Command, grows for good: at the end of some of its turns, or the moment that it " +
    'first has so many banners. It draws the new cards at once. A card that is being carried out keeps the old Command.',
  fires: 'The hand grows.',
  parameters: {
    side: sideSchema.describe('Whose hand.'),
    cards: whole('The cards that it gains each time.', 1, LIMITS.hand - 1, 1),
    afterTurns: oneOrMore(whole('A turn.', 1, 999))
      .optional()
      .describe('The turns after which it grows.'),
    atBanners: oneOrMore(whole('A number of banners.', 1, LIMITS.banners))
      .optional()
      .describe('The banners at which it grows. Give these or the turns, not both.'),
  },
  example: { side: 'south', afterTurns: [1, 2] },
  describe({ side, cards, afterTurns, atBanners }, words) {
    const marks = [...new Set(listOf(afterTurns ?? atBanners))].sort((one, other) => one - other);
    const when = afterTurns
      ? `after ${marks.length > 1 ? 'each of its turns' : 'its turn'} ${words.all(marks)}`
      : `when it first has ${marks.map((count) => words.count(count, 'banner')).join(', and again at ')}`;
    return `${words.army(side)}'s hand grows for good by ${words.count(cards, 'card')} ${when}.`;
  },
  apply({ side: name, cards, afterTurns, atBanners }, kit) {
    const side = parseSide(name);
    const { armies, handGrowths } = kit.battle;
    const milestones = [...new Set(listOf(afterTurns ?? atBanners))];
    const gained = kit.counter('cards', side, 0, cards * milestones.length);
    const progress = (state: State) => (afterTurns ? state.turnsOf(side) : state.banners(side));
    const earned = (state: State) => cards * milestones.filter((at) => at <= progress(state)).length;
    handGrowths.push({ gained, earned });

    const own = handGrowths.filter((growth) => growth.gained.side === side);
    const largest = own.reduce((sum, growth) => sum + growth.gained.max, armies[side].hand);
    if (!afterTurns === !atBanners) kit.problem('Give either "afterTurns" or "atBanners".');
    if (largest > LIMITS.hand)
      kit.problem(`The hand would grow to ${largest} cards, and holds at most ${LIMITS.hand}.`);

    /** Returns the cards just gained. */
    function grow(state: State): number {
      const more = earned(state) - state.counter(gained);
      if (more <= 0 || state.isOver) return 0;
      state.setCounter(gained, earned(state));
      kit.firedFor(state, 'grows', side);
      return more;
    }

    // At the end of a turn the usual draw fills the larger hand.
    if (afterTurns) kit.hooks.turnEnded.push(grow);
    else {
      kit.hooks.bannersCounted.push((state) => {
        for (let more = grow(state); more > 0; more--) draw(state, side);
      });
    }
  },
});
