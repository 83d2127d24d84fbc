// Hexes that give banners.

import * as z from 'zod';
import type { Objective } from '../battle/battle.ts';
import type { Obstacle } from '../battle/hooks.ts';
import { flag, hexSchema, listOf, oneOrMore, selector, whole } from '../battle/parameters.ts';
import { hexNamed, type Piece, type Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import type { RuleKit } from '../battle/rule-kit.ts';
import { HEXES, type Hex, hexName } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { addBanners, checkVictory } from '../play/victory.ts';
import { LIMITS } from '../scenario.ts';
import { PANICKED, VEERING } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { eachOf } from './phrases.ts';

const hexesParameter = oneOrMore(hexSchema).describe('The objectives.');

function addObjectives(
  kit: RuleKit,
  hexes: string | string[],
  terms: Omit<Objective, 'hex' | 'side' | 'open'>,
): Objective[] {
  const side = kit.sideOf(terms.takers);
  return [...new Set(listOf(hexes).map(hexNamed))].map((hex) => {
    const objective = { hex, side, open: kit.counter(hexName(hex), side, 1, 1, hex), ...terms };
    if (kit.battle.objectives.push(objective) === LIMITS.objectives + 1)
      kit.problem(`A battle has at most ${LIMITS.objectives} objective hexes.`, hexes);
    return objective;
  });
}

/** The hex of a path in which the objectives taken in passing could win the game. */
function winningHex(state: State, unit: Unit, path: Hex[]): Obstacle | undefined {
  const { objectives, armies } = state.battle;
  const side = state.sideOf(unit);
  const open = objectives.filter((one) => one.onEntry && one.takers[unit] && state.counter(one.open) > 0);
  let needed = armies[side].banners - state.banners(side);
  for (const [place, hex] of path.entries()) {
    const here = open.filter((one) => one.hex === hex);
    for (const { banners } of here) needed -= banners;
    if (here.length > 0 && needed <= 0) return { place };
  }
  return undefined;
}

const watchForWins = (kit: RuleKit) => kit.hooks.obstacle.push(winningHex);

export const objectiveHexes = defineRule({
  name: 'objective-hexes',
  summary:
    'Each hex gives banners once, to the first of the units that reaches it by a move, an advance, a retreat or an ' +
    'evasion. The banners are never lost. A lone leader scores nothing, and nor does a beast that runs loose.',
  fires: 'A hex is taken.',
  parameters: {
    units: selector('Who scores. They must be of one side.'),
    hexes: hexesParameter,
    when: z
      .enum(['enter', 'stop', 'pause'])
      .default('enter')
      .describe(
        'Whether the unit scores in passing or only where it ends. ' +
          '`pause` is `stop`, but cavalry that advances into the hex scores even if it takes its extra hex out of it.',
      ),
    withdrawals: flag('Whether a retreat or an evasion scores.', true),
    banners: whole('Banners for each hex.', 1, 9, 1),
  },
  example: { units: { side: 'south' }, hexes: ['I6', 'I7', 'I8'] },
  describe({ units, hexes, when, withdrawals, banners }, words) {
    const who = words.units(units);
    const deed = when === 'enter' ? 'enters it, even in passing' : 'stops there';
    return [
      `${eachOf(hexes, words)} gives ${who.army} ${words.count(banners, 'banner')} for good when one of ${who.own} first ${deed}.`,
      when === 'pause' && 'Cavalry that advances into it scores even if it rides on.',
      !withdrawals && 'A retreat or an evasion does not score.',
    ];
  },
  apply({ units, hexes, when, withdrawals, banners }, kit) {
    const takers = kit.units(units);
    const objectives = addObjectives(kit, hexes, { takers, banners, onEntry: when === 'enter' });
    const byHex = HEXES.map((hex) => objectives.find((objective) => objective.hex === hex));
    const isOpen = (state: State, piece: Piece, hex: Hex) => {
      const objective = byHex[hex];
      if (objective === undefined || !takers[piece] || state.counter(objective.open) === 0) return false;
      // Only retreats and evasions are made while a combat is open.
      return withdrawals || state.attacker === NONE;
    };
    const score = (state: State, piece: Piece, hex: Hex) => {
      if (state.isOver || !isOpen(state, piece, hex)) return;
      state.setCounter((byHex[hex] as Objective).open, 0);
      kit.fired(state, `takes ${hexName(hex)}`, piece);
      addBanners(state, state.sideOf(piece), banners, kit.label);
      checkVictory(state);
    };
    if (when === 'enter') {
      kit.hooks.isWaypoint.push(kit.within(listOf(hexes).map(hexNamed), isOpen));
      kit.hooks.entered.push(score);
      kit.shared(watchForWins);
    } else {
      kit.hooks[when === 'stop' ? 'settled' : 'stopped'].push((state, piece, how) => {
        // Cavalry with a temper may have bolted at the trumpets before its extra hex was due.
        const hasRun = how === 'run' || (how === 'advance' && state.isMarked(piece, PANICKED | VEERING));
        if (!hasRun) score(state, piece, state.hexOf(piece));
      });
    }
  },
});

export const heldObjectives = defineRule({
  name: 'held-objectives',
  summary:
    'Each hex gives banners when one of the units starts the game or ends any journey there, and they are lost again ' +
    'when the hex is. It can be taken any number of times. For hexes that both sides contest, give each side an entry.',
  fires: 'A hex is taken or lost.',
  parameters: {
    units: selector('Who scores. They must be of one side.'),
    hexes: hexesParameter,
    lostWhen: z
      .enum(['left', 'captured'])
      .default('left')
      .describe(
        'Whether the hex is lost as soon as the unit leaves it or falls, or only when an enemy unit ends there.',
      ),
    banners: whole('Banners for each hex.', 1, 9, 1),
  },
  example: { units: { side: 'south' }, hexes: ['E6', 'E7'] },
  describe({ units, hexes, lostWhen, banners }, words) {
    const who = words.units(units);
    const span =
      lostWhen === 'left'
        ? `while one of ${who.own} stands there`
        : `from when one of ${who.own} stops there until an enemy unit does`;
    return `${eachOf(hexes, words)} gives ${who.army} ${words.count(banners, 'banner')} ${span}.`;
  },
  apply({ units, hexes, lostWhen, banners }, kit) {
    const takers = kit.units(units);
    const objectives = addObjectives(kit, hexes, { takers, banners, onEntry: false, lostWhen });
    const wasHeld = (state: State, { open }: Objective) => state.counter(open) === 0;
    function isHeld(state: State, objective: Objective): boolean {
      const { hex, side } = objective;
      if (takers[state.unitAt(hex)]) return true;
      return lostWhen === 'captured' && wasHeld(state, objective) && !state.hasUnitOf(opponent(side), hex);
    }
    function changeHands(state: State, objective: Objective, piece: Piece): void {
      const { hex, side, open } = objective;
      const isTaken = isHeld(state, objective);
      if (state.isOver || isTaken === wasHeld(state, objective)) return;
      state.setCounter(open, isTaken ? 0 : 1);
      if (isTaken) kit.fired(state, `takes ${hexName(hex)}`, piece);
      else kit.firedFor(state, `${hexName(hex)} is lost`, side, hex);
      addBanners(state, side, isTaken ? banners : -Math.min(banners, state.banners(side)), kit.label);
    }
    const { hooks } = kit;
    hooks.setUp.push((state) => {
      for (const objective of objectives) changeHands(state, objective, state.unitAt(objective.hex));
    });
    // A position that a guest is given has its banners counted, but may not say which hexes they are for.
    hooks.turnStarted.push((state) => {
      for (const objective of objectives) state.setCounter(objective.open, isHeld(state, objective) ? 0 : 1);
    });
    if (lostWhen === 'left') {
      hooks.vacated.push((state, piece) => {
        for (const objective of objectives) if (wasHeld(state, objective)) changeHands(state, objective, piece);
      });
    }
    // Ahead of other objectives, and with one test of victory after all entries, so that a loss counts with the gain.
    hooks.settled.unshift((state, piece) => {
      for (const objective of objectives)
        if (state.unitAt(objective.hex) === piece) changeHands(state, objective, piece);
    });
    kit.shared(testVictory);
  },
});

function testVictory({ hooks }: RuleKit): void {
  hooks.settled.push(checkVictory);
  hooks.turnStarted.push(checkVictory);
}
