import { FACE_NAMES, type Face } from '../board/faces.ts';
import { type Hex, hexName } from '../board/hex.ts';
import { NONE, NORTH, SIDE_NAMES, type Side, SOUTH } from '../board/side.ts';
import { LEADERS, type TypeSet, UNITS } from '../board/types.ts';
import { hasRoll, ROLL_NAMES, type RollName } from '../combat/kinds.ts';
import { rollNumber } from '../play/dice.ts';
import { uniformStep } from '../play/steps.ts';
import { LIMITS } from '../scenario.ts';
import { ACCEPT, DECLINE } from '../state/actions.ts';
import type { EventOf, GameEvent } from '../state/events.ts';
import { MARK_BITS } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import type { Step } from '../state/step.ts';
import type { Battle, Counter, MoveScope, SpecialAction } from './battle.ts';
import { whereabouts } from './citations.ts';
import type { Hooks } from './hooks.ts';
import { makeOrder, type Order, type OrderTerms } from './order.ts';
import type { Selector } from './parameters.ts';
import type { Piece, Profile } from './profile.ts';
import { type Selection, select } from './selection.ts';

/** What a rule is given to change a battle with. Each entry of a scenario gets its own. */
export class RuleKit {
  readonly battle: Battle;
  readonly hooks: Hooks;
  /** The entry's id, or else the rule's name, made unique within the battle. */
  readonly label: string;
  /** What is wrong with the entry. `about` is the value of the parameter at fault. */
  readonly problems: { message: string; about?: unknown }[] = [];
  private readonly store: Map<unknown, unknown>;

  constructor(battle: Battle, label: string, store: Map<unknown, unknown>) {
    this.battle = battle;
    this.hooks = battle.hooks;
    this.label = label;
    this.store = store;
  }

  problem(message: string, about?: unknown): void {
    this.problems.push({ message, about });
  }

  units(selector: Selector): Selection {
    return this.pick(selector, UNITS, 'unit');
  }

  leaders(selector: Selector): Selection {
    return this.pick(selector, LEADERS, 'leader');
  }

  pieces(selector: Selector): Selection {
    return this.pick(selector, UNITS | LEADERS, 'piece');
  }

  /** Changes the profile of each selected piece, and returns the selection. */
  change(selection: Selection, change: (profile: Profile, piece: Piece) => unknown): Selection {
    for (const piece of members(selection)) change(this.battle.profiles[piece], piece);
    return selection;
  }

  /** The one side that the selected pieces belong to. */
  sideOf(selection: Selection): Side {
    const sides = new Set(members(selection).map((piece) => this.battle.profiles[piece].side));
    if (sides.size > 1) this.problem('This rule takes pieces of one side only. Add "side" to its selector.');
    return [...sides][0] ?? SOUTH;
  }

  /** Something that all entries of a battle share. `make` runs once for the battle, and is also the key. */
  shared<Value>(make: (kit: RuleKit) => Value): Value {
    if (!this.store.has(make)) this.store.set(make, make(this));
    return this.store.get(make) as Value;
  }

  counter(name: string, side: Side, start: number, max: number, hex?: number): Counter {
    if (side !== SOUTH && side !== NORTH)
      this.problem(`The side of the counter "${name}" must be 0 or 1: use parseSide.`);
    const { counters } = this.battle;
    const counter = { id: counters.length, name: `${this.label} ${name}`, side, start, max, hex };
    counters.push(counter);
    if (counters.filter((other) => other.side === side && other.hex === undefined).length > LIMITS.countersPerSide)
      this.problem(`The rules keep more than ${LIMITS.countersPerSide} counters for ${SIDE_NAMES[side]}.`);
    return counter;
  }

  /** Promises that a hook on movement says no outside a scope, so that other moves stay quick. Returns the hook. */
  within<Hook>(scope: MoveScope, hook: Hook): Hook {
    this.battle.scopes.set(hook, scope);
    return hook;
  }

  /** The bit of a lasting mark on pieces. */
  mark(name: string): number {
    const { markNames } = this.battle;
    if (!markNames.includes(name)) markNames.push(name);
    if (markNames.length > MARK_BITS) this.problem(`The rules use more than ${MARK_BITS} kinds of mark.`);
    return 1 << markNames.indexOf(name);
  }

  order(terms: OrderTerms): Order {
    const order = makeOrder(this.battle.orders.length, this.label, terms);
    this.battle.orders.push(order);
    return order;
  }

  /** Returns the number to push the step by. */
  step(step: Step): number {
    return this.battle.steps.push(uniformStep({ rule: this.label, ...step })) - 1;
  }

  /** A yes-or-no step. `asks` gives who answers, or undefined to skip it. The frame is gone when `answer` runs. */
  question(
    verb: string,
    asks: (state: State) => Side | undefined,
    answer: (state: State, isYes: boolean, piece: Piece) => void,
  ): number {
    return this.step({
      name: verb,
      run(state) {
        const chooser = asks(state);
        if (chooser === undefined) return state.pop();
        state.chooser = chooser;
        state.offer(ACCEPT);
        state.offer(DECLINE);
      },
      choose(state, choice) {
        const { piece } = state;
        state.pop();
        answer(state, choice === ACCEPT, piece);
      },
    });
  }

  /** Runs a step at the start of every turn of either side, before the card. Lower ranks go first. */
  phase(rank: number, step: number): void {
    if (!this.battle.steps[step]?.rule)
      this.problem('kit.phase takes a rank, then a step from kit.step or kit.question.');
    if (this.battle.phases.push({ rank, step }) > LIMITS.phases)
      this.problem(`A battle has at most ${LIMITS.phases} rules that act before the card in every turn.`);
  }

  /** Offers an action, named by the label, beside the cards. Returns its number among the battle's. */
  specialAction(action: Omit<SpecialAction, 'name' | 'rule'>): number {
    const count = this.battle.specialActions.push({ name: this.label, rule: this.label, ...action });
    if (count > LIMITS.specialActions) this.problem(`A battle has at most ${LIMITS.specialActions} special actions.`);
    return count - 1;
  }

  /** Logs that the rule has just done something, to a piece if any, and by another if any. */
  fired(state: State, what: string, piece: Piece = NONE, by: Piece = NONE): void {
    state.log?.add({ type: 'rule', rule: this.label, what, ...whereabouts(state, piece, by) });
  }

  /** The same, for what concerns a side and no piece. */
  firedFor(state: State, what: string, side: Side, hex?: Hex): void {
    const where = hex === undefined ? undefined : { hex: hexName(hex) };
    state.log?.add({ type: 'rule', rule: this.label, what, side: SIDE_NAMES[side], ...where });
  }

  /** Rolls 1 to `sides`, and logs the rule and what comes of it. Numbers with the same outcome must have the same effect. */
  roll(
    state: State,
    sides: number,
    purpose: string,
    piece: Piece,
    outcomeOf: (value: number) => string | number,
  ): number {
    return rollNumber(state, sides, purpose, piece, outcomeOf, this.label);
  }

  /** For a rule that only changes figures: the events that count as its firing. */
  firesOn<Type extends GameEvent['type']>(type: Type, test: (event: EventOf<Type>, state: State) => boolean): void {
    this.battle.watchers.push({
      rule: this.label,
      type,
      test: (event, state) => event.type === type && test(event as EventOf<Type>, state),
    });
  }

  /** The same, for combat rolls of the given kinds (as bits). */
  firesOnRoll(kinds: number, test: (roll: SeenRoll, state: State) => boolean): void {
    this.firesOn('roll', ({ purpose, by, piece, faces }, state) => {
      const kind = ROLL_NAMES.indexOf(purpose as RollName);
      if (kind < 0 || by === undefined || piece === undefined || !hasRoll(kinds, kind)) return false;
      const count = (face: Face) => faces.filter((name) => name === FACE_NAMES[face]).length;
      return test({ roller: by, target: piece, count }, state);
    });
  }

  private pick(selector: Selector, among: TypeSet, noun: string): Selection {
    const selection = select(this.battle.profiles, selector, among);
    if (!selection.includes(true))
      this.problem(`The selector ${JSON.stringify(selector)} matches no ${noun}.`, selector);
    return selection;
  }
}

export interface SeenRoll {
  roller: Piece;
  target: Piece;
  count(face: Face): number;
}

/** The numbers of the selected pieces. */
export function members(selection: Selection): Piece[] {
  return selection.flatMap((isMember, piece) => (isMember ? [piece] : []));
}
