import type { Ambush } from '../battle/battle.ts';
import { notify } from '../battle/hooks.ts';
import { cardOrGroupSchema, flag, hexSchema, listOf, oneOrMore, selector, whole } from '../battle/parameters.ts';
import { hexNamed, type Piece, type Unit } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { members, type RuleKit } from '../battle/rule-kit.ts';
import { ANY_SECTION_CARD, type Card, COUNTER_ATTACK_CARD, cardSet, hasCard } from '../board/cards.ts';
import { EAST, type Hex, MIDDLE, OFF_BOARD, partsOf, seenBy, WEST, WHOLE_BOARD } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { loseBlocks } from '../combat/losses.ts';
import { isAlike, nextLeader, putOnBoard, stillWaiting } from '../motion/entries.ts';
import { isImpassable } from '../motion/ground.ts';
import { enterHex } from '../motion/travel.ts';
import { COMMANDS } from '../play/commands.ts';
import { actsAs } from '../play/turn.ts';
import { DECLINE, LEADER_AT } from '../state/actions.ts';
import { MAX_OPTIONS } from '../state/layout.ts';
import { ARRIVING } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';
import { offerForCard } from './card-offers.ts';
import { fromItsTurn } from './phrases.ts';

/** Each hex is offered twice, with a leader and without, and one more option lets another unit go first. */
const MOST_HEXES = MAX_OPTIONS / 2 - 1;

/** The hexes by which a force enters. */
class EntryHexes {
  private readonly hexes: Hex[];
  private readonly force: Piece[];
  private readonly unitCount: number;
  /** The stretches that the whole force may enter by, as parts of the board. */
  private readonly stretches: number[];

  constructor(hexes: Hex[], force: Piece[], unitCount: number, isBySection: boolean) {
    this.hexes = hexes;
    this.force = force;
    this.unitCount = unitCount;
    this.stretches = isBySection ? [WEST, MIDDLE, EAST] : [WHOLE_BOARD];
  }

  freeHexes(state: State, parts: number): Hex[] {
    const admits = (hex: Hex) => state.isEmpty(hex) && !this.force.some((piece) => isImpassable(state, piece, hex));
    return this.hexes.filter((hex) => partsOf(hex) & parts && admits(hex));
  }

  /** Those of the parts that have a free hex for each unit. */
  withRoom(state: State, parts: number): number {
    const hasRoom = (stretch: number) => stretch & parts && this.freeHexes(state, stretch).length >= this.unitCount;
    return this.stretches.filter(hasRoom).reduce((all, stretch) => all | stretch, 0);
  }

  /** The parts that are left to the rest of the force, once a unit has entered by this hex. */
  after(parts: number, hex: Hex): number {
    return this.stretches.length > 1 ? parts & partsOf(hex) : parts;
  }

  get isEverWideEnough(): boolean {
    return this.stretches.some((part) => this.hexes.filter((hex) => partsOf(hex) & part).length >= this.unitCount);
  }
}

/**
 * The step in which the frame's unit enters. Declining passes on to the next kind of unit, and the last must enter.
 * The frame's detail is the parts of the board that the force may still use.
 */
function entryStep(kit: RuleKit, entryHexes: EntryHexes, ambushOf: () => Ambush): number {
  const unitsToCome = (state: State) => stillWaiting(state, ambushOf()).filter((piece) => !kit.battle.isLeader(piece));

  function nextKind(state: State): Unit | undefined {
    const isFirstOfKind = (unit: Unit, place: number, all: Unit[]) =>
      all.findIndex((other) => isAlike(state, unit, other)) === place;
    return unitsToCome(state)
      .filter(isFirstOfKind)
      .find((unit) => unit > state.piece);
  }

  // The frame's count is the hex of entry. A unit that moved on has been told of its stop already.
  const afterMove = kit.step({
    name: 'after-entry',
    run(state) {
      const { piece: unit, count: hex, detail: parts } = state;
      const [next] = unitsToCome(state);
      state.pop();
      if (next !== undefined) state.push(step, next, NONE, 0, 0, parts);
      if (state.hexOf(unit) !== hex) return;
      notify(kit.hooks.stopped, state, unit, 'move');
      notify(kit.hooks.settled, state, unit, 'move');
    },
  });

  const step: number = kit.step({
    name: 'enter',
    leaderVerb: 'enter with leader',
    run(state) {
      const units = unitsToCome(state).length;
      const leaders = stillWaiting(state, ambushOf()).length - units;
      for (const hex of entryHexes.freeHexes(state, state.detail)) {
        if (leaders < units) state.offer(hex);
        if (nextLeader(state, ambushOf()) !== NONE) state.offer(LEADER_AT + hex);
      }
      // Only a plug-in can have closed the hexes since the call. The rest of the force then stays away.
      if (state.optionCount === 0) state.pop();
      else if (nextKind(state) !== undefined) state.offer(DECLINE);
    },
    choose(state, choice) {
      const { piece: unit, detail: parts } = state;
      if (choice === DECLINE) {
        const next = nextKind(state);
        state.pop();
        return state.push(step, next, NONE, 0, 0, parts);
      }
      const { active } = state;
      const hex = choice % LEADER_AT;
      const partsLeft = entryHexes.after(parts, hex);
      if (state.cardToCopy(active) === ANY_SECTION_CARD) state.setCopy(active, ANY_SECTION_CARD, partsLeft);
      putOnBoard(state, ambushOf(), choice);
      state.pop();
      state.push(afterMove, unit, NONE, 0, hex, partsLeft);
      state.push(STEP.moves);
      state.endCombat();
      loseBlocks(state, unit, enterHex(state, unit, hex), 'marsh');
    },
  });
  return step;
}

function checkForce(kit: RuleKit, force: Piece[], units: Unit[], about: unknown): void {
  const { profiles, ambushes } = kit.battle;
  if (force.some((piece) => profiles[piece].startHex !== OFF_BOARD))
    kit.problem('The pieces of an ambush start off the board: give each "hex: off".', about);
  if (force.length > 2 * units.length) kit.problem('Each leader of an ambush needs a unit to enter with.', about);
  if (ambushes.some(({ pieces }) => pieces.some((piece) => force.includes(piece))))
    kit.problem('A piece can be in only one ambush.', about);
}

export const ambush = defineRule({
  name: 'ambush',
  summary:
    'The pieces wait off the board, in sight of both sides, until a card is spent on calling them. That card has no ' +
    'other effect. The units enter one at a time, each on an empty hex that is the first of its move, and may then ' +
    'attack. Each leader comes with any one of them. The whole force enters, so there must be a hex for each unit.',
  fires: 'The force is called.',
  parameters: {
    pieces: selector('The units and leaders of the force. They must be of one side, and start off the board.', {
      hex: 'off',
    }),
    hexes: oneOrMore(hexSchema).describe('Where it may enter.'),
    cards: oneOrMore(cardOrGroupSchema)
      .default('leadership')
      .describe('The cards that can call it. A copy made by Counter Attack can too.'),
    fromTurn: whole("The first of the side's turns on which it may be called.", 1, 999, 1),
    bySection: flag('Whether it must all enter in one section, and one that the card covers.', true),
  },
  example: { hexes: ['A1', 'A2', 'A3', 'A4', 'A5'], fromTurn: 2 },
  describe({ pieces, hexes, cards, fromTurn, bySection }, words) {
    const who = words.pieces(pieces);
    return [
      `${who.do('wait')} in ambush.`,
      `${fromItsTurn(fromTurn)}${who.army} may spend ${words.cards(cards)} on calling them, and the card does nothing else.`,
      `They enter on ${words.hexes(hexes, 'or')}${bySection ? ', all in one section that the card covers' : ''}, and may move on and attack.`,
    ];
  },
  apply({ pieces, hexes: names, cards, fromTurn, bySection }, kit) {
    const chosen = kit.pieces(pieces);
    const side = kit.sideOf(chosen);
    const force = members(chosen);
    const units = force.filter((piece) => !kit.battle.isLeader(piece));
    // In the order that the side sees them, so that a battle turned round plays the same.
    const hexes = [...new Set(listOf(names).map(hexNamed))].sort(
      (one, other) => seenBy(side, one) - seenBy(side, other),
    );
    const entryHexes = new EntryHexes(hexes, force, units.length, bySection);
    const calling = cardSet(listOf(cards));
    const waiting = kit.counter('waiting', side, 1, 1);
    checkForce(kit, force, units, pieces);
    if (hexes.length > MOST_HEXES) kit.problem(`An ambush has at most ${MOST_HEXES} hexes.`, names);
    if (!entryHexes.isEverWideEnough)
      kit.problem(`The force needs ${units.length} hexes${bySection ? ' in one section' : ''}.`, names);

    /** The parts of the board that the card could call the force into now. */
    function partsFor(state: State, card: Card): number {
      if (state.active !== side || state.counter(waiting) === 0 || state.turnsOf(side) < fromTurn) return 0;
      const acting = actsAs(state, side, card);
      if (!hasCard(calling, card) && !hasCard(calling, acting)) return 0;
      const tied = card === COUNTER_ATTACK_CARD ? state.partsToCopy(opponent(side)) : WHOLE_BOARD;
      return entryHexes.withRoom(state, COMMANDS[acting === NONE ? card : acting].parts[side] & tied);
    }

    function call(state: State): void {
      const parts = partsFor(state, state.playedCard);
      kit.firedFor(state, 'call', side);
      state.setCounter(waiting, 0);
      for (const piece of force) state.set(piece, ARRIVING);
      state.push(STEP.battles);
      state.push(entry.step, units[0], NONE, 0, 0, parts);
    }

    const entry: Ambush = {
      side,
      pieces: force,
      waiting,
      order: kit.order({ hexesSpent: 1 }),
      step: entryStep(kit, entryHexes, () => entry),
      answersTo: (state, card) => partsFor(state, card) !== 0,
    };
    kit.battle.ambushes.push(entry);
    offerForCard(kit, 'ambush', (state) => (entry.answersTo(state, state.playedCard) ? NONE : undefined), call);
  },
});
