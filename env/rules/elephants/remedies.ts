// Two ways of dealing with a beast that runs loose.
import { hexSchema, listOf, oneOrMore, selector, whole } from '../../battle/parameters.ts';
import { hexNamed } from '../../battle/profile.ts';
import { defineRule } from '../../battle/rule.ts';
import { members } from '../../battle/rule-kit.ts';
import { select } from '../../battle/selection.ts';
import { columnOf, distance, type Hex, rowOf } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { UNITS } from '../../board/types.ts';
import { removeBlocks } from '../../combat/losses.ts';
import { isImpassable } from '../../motion/ground.ts';
import { checkVictory } from '../../play/victory.ts';
import { diversions } from './runs.ts';
import { beforeRun } from './tempers.ts';

export const spike = defineRule({
  name: 'spike',
  summary:
    'Just before a panicked or rampaging beast runs, its owner may try to kill it. It then gives its usual banners, ' +
    'and an attached leader stays in the hex with no check.',
  fires: 'The owner tries.',
  needs: 'tempers',
  parameters: { units: selector('The beasts.', { type: 'EL' }), killsOn: whole('The lowest d6 that kills.', 1, 6, 3) },
  describe: ({ units, killsOn }, words) => [
    `Before one of ${words.units(units)} runs in a panic or a rampage, its owner may try to kill it, and does on a d6 of ${killsOn}${killsOn < 6 ? ' or more' : ''}.`,
    'It then gives the enemy its usual banners.',
  ],
  apply({ units, killsOn }, kit) {
    const outcomeOf = (rolled: number) => (rolled >= killsOn ? 'killed' : 'survives');
    const question = kit.question(
      'spike',
      (state) => state.sideOf(state.piece),
      (state, isYes, beast) => {
        if (!isYes) return;
        kit.fired(state, 'spike', beast);
        if (kit.roll(state, 6, 'spike', beast, outcomeOf) < killsOn) return;
        removeBlocks(state, beast, state.blocks(beast), kit.label);
        checkVictory(state);
      },
    );
    for (const beast of members(kit.units(units))) kit.shared(beforeRun).set(beast, question);
  },
});

export const lanes = defineRule({
  name: 'lanes',
  summary:
    'A running beast that would collide with one of these units steps instead into an empty lane hex that touches ' +
    'both (the lower column, then the later row). Some units, standing in a lane, let it through with no collision.',
  fires: 'A collision is avoided.',
  needs: 'tempers',
  parameters: {
    units: selector('The units that the lanes protect.'),
    hexes: oneOrMore(hexSchema).describe('The lane hexes.'),
    makeWay: selector('Those of the units that always make way in a lane. It may match nobody.', { type: 'LI' }),
  },
  example: { units: { side: 'south' }, hexes: ['C6', 'B6', 'A6'] },
  describe({ units, hexes, makeWay }, words) {
    const nimble = words.units(makeWay, units);
    return [
      `A running beast that would collide with one of ${words.units(units)} turns into an empty lane hex that touches both, if there is one.`,
      `The lanes are on ${words.hexes(hexes)}.`,
      nimble.count > 0 && `${nimble} that stand in a lane let it through unharmed.`,
    ];
  },
  apply({ units, hexes, makeWay }, kit) {
    const isProtected = kit.units(units);
    const makesWay = select(kit.battle.profiles, makeWay, UNITS);
    const laneHexes = listOf(hexes)
      .map(hexNamed)
      .sort((one, other) => columnOf(one) - columnOf(other) || rowOf(other) - rowOf(one));
    kit.shared(diversions).push((state, beast, from, next) => {
      const unit = state.unitAt(next);
      if (!isProtected[unit]) return NONE;
      const isWayRound = (hex: Hex) =>
        distance(hex, from) === 1 &&
        distance(hex, next) === 1 &&
        state.isEmpty(hex) &&
        !isImpassable(state, beast, hex);
      const lane = makesWay[unit] && laneHexes.includes(next) ? next : laneHexes.find(isWayRound);
      if (lane !== undefined) kit.fired(state, lane === next ? 'makes way' : 'lane', unit, beast);
      return lane ?? NONE;
    });
  },
});
