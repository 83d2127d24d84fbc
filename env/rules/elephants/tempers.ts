import type { Unit } from '../../battle/profile.ts';
import { defineRule } from '../../battle/rule.ts';
import { members } from '../../battle/rule-kit.ts';
import { distance, type Hex } from '../../board/hex.ts';
import { NONE } from '../../board/side.ts';
import { BALKED, PANICKED, RAMPAGING, TESTED, VEERING, VEERS_LEFT, VEERS_WIDE } from '../../state/marks.ts';
import type { State } from '../../state/state.ts';
import { addUnitByUnitPhase, ELEPHANT_PHASE } from '../phases.ts';
import { STRAIGHT_BACK } from './clock.ts';
import { Runs } from './runs.ts';
import { describeTempers, temperParameters } from './temper-tables.ts';

const LOOSE = PANICKED | RAMPAGING;
const UNSTEADY = LOOSE | BALKED | VEERING;
const TEMPERS = { steady: 0, panic: PANICKED, rampage: RAMPAGING, veer: VEERING, balk: BALKED };

/** By beast: a step that another rule puts before its runs. */
export const beforeRun = () => new Map<Unit, number>();

function setTemper(state: State, beast: Unit, temper: number): void {
  state.unmark(beast, UNSTEADY | VEERS_LEFT | VEERS_WIDE);
  state.mark(beast, temper);
}

export const tempers = defineRule({
  name: 'tempers',
  summary:
    'Beasts have a temper. One that first comes near enemy foot tests at the trumpets, and may panic, veer or balk; a ' +
    "wounded one tests at the start of each of its owner's turns, and may panic or rampage. Only a steady beast can be " +
    'ordered or gives support. A panicked or rampaging one runs each turn, and disorders and may fight any unit in its ' +
    "way. Directions are hours of the clock, with 12 toward the enemy's baseline.",
  fires: 'A beast changes its temper or collides with a unit.',
  parameters: temperParameters,
  describe: describeTempers,
  apply(given, kit) {
    const chosen = kit.units(given.units);
    const trumpeters = members(kit.units(given.trumpeters));
    const runs = new Runs(kit, given);
    const interruptions = kit.shared(beforeRun);
    const consult = <Entry extends string | number>(
      state: State,
      entries: Entry[],
      purpose: string,
      beast: Unit,
      outcomeOf: (entry: Entry) => string = String,
    ) => entries[kit.roll(state, entries.length, purpose, beast, (rolled) => outcomeOf(entries[rolled - 1])) - 1];
    const isWounded = (state: State, beast: Unit) => state.blocks(beast) < state.profile(beast).blocks;

    // The frame's count is the hour, or 0 if it is still to be rolled.
    const run = kit.step({
      name: 'run',
      run(state) {
        const { piece: beast, count } = state;
        state.pop();
        if (!state.isOnBoard(beast)) return;
        const hours = state.isMarked(beast, PANICKED) ? given.panicHours : given.rampageHours;
        const direction = count || consult(state, hours, 'run-direction', beast);
        const outcomeOf = (length: number) => runs.runOutcome(state, beast, direction, length);
        runs.run(state, beast, direction, consult(state, given.runLengths, 'run-length', beast, outcomeOf));
      },
    });

    function beginRun(state: State, beast: Unit, direction: number): void {
      state.push(run, beast, undefined, 0, direction);
      const interruption = interruptions.get(beast);
      if (interruption !== undefined) state.push(interruption, beast);
    }

    function veer(state: State, beast: Unit): void {
      const isWide = state.isMarked(beast, VEERS_WIDE);
      const direction = state.isMarked(beast, VEERS_LEFT) ? (isWide ? 9 : 11) : isWide ? 3 : 1;
      const outcomeOf = (length: number) => runs.veerOutcome(state, beast, direction, length);
      runs.veer(state, beast, direction, consult(state, given.veerLengths, 'veer-length', beast, outcomeOf));
    }

    function become(state: State, beast: Unit, result: keyof typeof TEMPERS): void {
      if (state.isMarked(beast, TEMPERS[result])) return;
      setTemper(state, beast, TEMPERS[result]);
      state.cancelOrder(beast);
      kit.fired(state, result, beast);
    }

    const owesTest = (state: State, beast: Unit) => chosen[beast] && !state.isMarked(beast, UNSTEADY | TESTED);
    const hearsTrumpets = (state: State, beast: Unit, hex: Hex) =>
      trumpeters.some(
        (unit) => state.sideOf(unit) !== state.sideOf(beast) && distance(state.hexOf(unit), hex) <= given.trumpetRange,
      );

    function rollAtTrumpets(state: State, beast: Unit): number {
      if (given.testsOnce) state.mark(beast, TESTED);
      return kit.roll(state, given.trumpets.length, 'trumpets', beast, (rolled) => given.trumpets[rolled - 1]);
    }

    function testAtTrumpets(state: State, beast: Unit): void {
      if (state.isOnBoard(beast) && owesTest(state, beast) && hearsTrumpets(state, beast, state.hexOf(beast)))
        takeFright(state, beast, rollAtTrumpets(state, beast));
    }

    function takeFright(state: State, beast: Unit, rolled: number): void {
      const result = given.trumpets[rolled - 1];
      if (result !== 'none') become(state, beast, result);
      if (result === 'panic') beginRun(state, beast, STRAIGHT_BACK);
      if (result !== 'veer') return;
      const direction = consult(state, given.veerHours, 'veer-direction', beast);
      state.mark(beast, (direction >= 9 ? VEERS_LEFT : 0) | (direction % 3 === 0 ? VEERS_WIDE : 0));
      veer(state, beast);
    }

    function testWounds(state: State, beast: Unit) {
      const unchanged = state.isMarked(beast, PANICKED)
        ? 'panicked'
        : state.isMarked(beast, RAMPAGING)
          ? 'rampaging'
          : 'none';
      return consult(state, given.wounded, 'wounded', beast, (result) => (result === 'none' ? unchanged : result));
    }

    function recover(state: State, beast: Unit): void {
      const temper = state.isMarked(beast, VEERING) ? 'veering' : 'balked';
      const outcomeOf = (rolled: number) => (rolled >= given.recoversOn ? 'steady' : temper);
      if (kit.roll(state, 6, 'recovery', beast, outcomeOf) >= given.recoversOn) become(state, beast, 'steady');
      else if (state.isMarked(beast, VEERING)) veer(state, beast);
    }

    addUnitByUnitPhase(kit, ELEPHANT_PHASE, chosen, (state, beast) => {
      const result = isWounded(state, beast) ? testWounds(state, beast) : 'none';
      if (result !== 'none') become(state, beast, result);
      if (state.isMarked(beast, LOOSE)) beginRun(state, beast, isWounded(state, beast) ? 0 : STRAIGHT_BACK);
      else if (state.isMarked(beast, UNSTEADY)) recover(state, beast);
      else testAtTrumpets(state, beast);
    });

    // A step of its own, so that a marsh loss on arrival comes first. Its count is the die, or 0 if that is to come.
    const trumpets = kit.step({
      name: 'trumpets',
      run(state) {
        const { piece: beast, count } = state;
        state.pop();
        if (count === 0) testAtTrumpets(state, beast);
        else takeFright(state, beast, count);
      },
    });

    function haltsAtTrumpets(state: State, beast: Unit, isLastHex: boolean): boolean {
      if (!owesTest(state, beast)) return false;
      const rolled = isLastHex ? 0 : rollAtTrumpets(state, beast);
      const halts = isLastHex || given.trumpets[rolled - 1] !== 'none';
      if (halts) state.push(trumpets, beast, NONE, 0, rolled);
      return halts;
    }

    if (given.testsAt === 'entry') {
      // Only retreats and evasions are made while a combat is open.
      const isListening = (state: State, beast: Unit) => owesTest(state, beast) && state.attacker === NONE;
      kit.hooks.isWaypoint.push(
        kit.within(isListening, (state, beast, hex) => isListening(state, beast) && hearsTrumpets(state, beast, hex)),
      );
      kit.hooks.obstacle.push((state, beast, path) => {
        if (!isListening(state, beast)) return undefined;
        const place = path.findIndex((hex) => state.unitAt(hex) === NONE && hearsTrumpets(state, beast, hex));
        return place < 0 ? undefined : { place, halts: () => haltsAtTrumpets(state, beast, place === path.length - 1) };
      });
    } else {
      kit.hooks.stopped.push((state, piece, how) => {
        if (chosen[piece] && (how === 'move' || how === 'advance')) state.push(trumpets, piece);
      });
    }
    const isUnsteady = (state: State, unit: Unit) => chosen[unit] && state.isMarked(unit, UNSTEADY);
    kit.hooks.barsOrder.push(isUnsteady);
    if (!given.unsteadySupport) kit.hooks.givesNoSupport.push(isUnsteady);
  },
});
