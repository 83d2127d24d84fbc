import { type Card, STANDARD_DECK } from '../board/cards.ts';
import { HELMET } from '../board/faces.ts';
import { DIRECTION_NAMES, DIRECTIONS, HEX_COUNT, HEXES, type Hex, neighbour } from '../board/hex.ts';
import { parseSide, SIDE_NAMES, type Side, SOUTH } from '../board/side.ts';
import { BEYOND_THE_EDGE, TERRAIN, type Terrain, type TerrainName } from '../board/terrain.ts';
import { LEADERS, TYPE_FIGURES } from '../board/types.ts';
import type { Army, RuleEntry, Scenario } from '../scenario.ts';
import type { GameEvent } from '../state/events.ts';
import { MARK_NAMES } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import type { Step } from '../state/step.ts';
import { Hooks } from './hooks.ts';
import { type Order, STANDARD_ORDERS } from './order.ts';
import { armyProfiles, hexNamed, type Piece, type Profile } from './profile.ts';

/** A number that a rule keeps in the state. All counters are public. */
export interface Counter {
  /** Its place in `Battle.counters`. */
  id: number;
  name: string;
  side: Side;
  start: number;
  max: number;
  /** Set for the counter of an objective, which is shown on its hex. */
  hex?: Hex;
}

/** A hex that gives banners. */
export interface Objective {
  hex: Hex;
  /** Who scores. */
  side: Side;
  /** By piece. */
  takers: boolean[];
  banners: number;
  /** Passing through is enough. */
  onEntry: boolean;
  /** What costs the banners again: the unit leaving the hex, or an enemy unit ending there. By default nothing does. */
  lostWhen?: 'left' | 'captured';
  /** 1 while it is still to be taken. */
  open: Counter;
}

/** Hexes at the edge from which units may step off the board, for banners. */
export interface Exit {
  hexes: Hex[];
  /** Who scores. */
  side: Side;
  /** By piece. */
  takers: boolean[];
  banners: number;
  /** The label of the rule entry that gives it. */
  rule: string;
}

/** A force that starts off the board, until a card calls it on. */
export interface Ambush {
  side: Side;
  /** Its units, then its leaders. */
  pieces: Piece[];
  /** 1 until it is called. */
  waiting: Counter;
  order: Order;
  /** The step that puts one of its units on the board. */
  step: number;
  /** Whether the card would call it, if its side played that now. */
  answersTo(state: State, card: Card): boolean;
}

/** Cards that a side's hand gains as the battle goes on. */
export interface HandGrowth {
  /** The cards gained so far. */
  gained: Counter;
  /** The cards that the turns and banners have earned. It is not asked during the side's own turn, if turns count. */
  earned(state: State): number;
}

/** Something a side may do when it is about to play its card. */
export interface SpecialAction {
  name: string;
  /** The label of the rule entry that gives it. */
  rule: string;
  /** What sort of thing it is, and the pieces that it would move or strike, for players that weigh it. */
  kind?: 'order' | 'sweep' | 'strike';
  pieces?: Piece[];
  /** No card is played this turn. */
  replacesCard: boolean;
  isAvailable(state: State): boolean;
  take(state: State): void;
}

/** A step that runs at the start of every turn, before the card. Lower ranks go first. */
export interface Phase {
  step: number;
  rank: number;
}

/** Tells from an event that a rule entry has just made a difference. */
export interface Watcher {
  rule: string;
  type: GameEvent['type'];
  test(event: GameEvent, state: State): boolean;
}

/** Some hexes, or a test of whether a piece is concerned at all. */
export type MoveScope = readonly Hex[] | ((state: State, piece: Piece) => boolean);

const ALL_SIDES = (1 << DIRECTIONS) - 1;

/** A scenario made ready for play. Its games share it, and nothing changes it once its rules are applied. */
export class Battle {
  readonly scenario: Scenario;
  readonly armies: Army[];
  readonly first: Side;
  readonly profiles: Profile[];
  /** By side: its units are numbered from `firstPiece` up to `firstLeader`, its leaders from there up to `endPiece`. */
  readonly firstPiece: number[];
  readonly firstLeader: number[];
  readonly endPiece: number[];

  /** By hex. */
  readonly terrain: Terrain[] = [...HEXES.map(() => TERRAIN.clear), BEYOND_THE_EDGE];
  readonly protectedSides = new Uint8Array(HEX_COUNT).fill(ALL_SIDES);
  /** Connected hills, and connected walls, share a number. All other hexes have 0. */
  readonly plateau = new Uint8Array(HEX_COUNT + 1);

  /** 1 where neither terrain nor any rule stops, bars or notices a piece. */
  readonly isOpen = new Uint8Array(HEX_COUNT + 1);
  /** Whether some rule has a say in where the piece may move now, beyond its own hexes. */
  readonly watchesMove: Hooks['immobilises'] = [];
  /** Where or when each hook on movement can say yes. One with no entry is asked about every step. */
  readonly scopes = new Map<unknown, MoveScope>();

  /** By card. */
  readonly deck: number[] = Object.values(STANDARD_DECK);
  /** By side: the cards, as bits, kept out of its opening hand. */
  readonly openingBan = [0, 0];
  /** By side: its Command, or 0 if that is the size of its hand. */
  readonly fixedCommand = [0, 0];
  /** By side: the faces, as bits, that rally a unit of any colour. */
  readonly wildRallyFaces = [1 << HELMET, 1 << HELMET];
  /** How many turns the first player takes before the sides alternate. */
  openingTurns = 1;

  /** The entries in force, by the label that events and reports give them. */
  readonly rules = new Map<string, RuleEntry>();
  readonly hooks = new Hooks();
  readonly steps: Step[];
  readonly orders: Order[] = [...STANDARD_ORDERS];
  readonly phases: Phase[] = [];
  readonly specialActions: SpecialAction[] = [];
  readonly counters: Counter[] = [];
  readonly objectives: Objective[] = [];
  readonly exits: Exit[] = [];
  readonly ambushes: Ambush[] = [];
  readonly handGrowths: HandGrowth[] = [];
  /** Counters that stand at 1 while their side will be penalised unless it attacks this turn. */
  readonly attacksOwed: Counter[] = [];
  /** Forces that wait for one of some cards (as bits) to release them. */
  readonly heldForces: { side: Side; pieces: Piece[]; cards: number; fromTurn: number }[] = [];
  /** By bit. */
  readonly markNames: string[] = [...MARK_NAMES];
  readonly watchers: Watcher[] = [];

  constructor(scenario: Scenario, steps: readonly Step[]) {
    this.scenario = scenario;
    this.steps = [...steps];
    this.armies = SIDE_NAMES.map((side) => scenario[side]);
    this.first = parseSide(scenario.first);
    const [south, north] = SIDE_NAMES.map((side) => armyProfiles(side, scenario[side]));
    this.profiles = [...south, ...north];
    this.firstPiece = [0, south.length];
    this.firstLeader = this.firstPiece.map((first, side) => first + this.armies[side].units.length);
    this.endPiece = [south.length, this.profiles.length];
    for (const profile of this.profiles)
      profile.evadesFrom = this.profiles.map((attacker) => (attacker.is & TYPE_FIGURES[profile.type].evadesFrom) !== 0);

    const { rampart = [], ...plain } = scenario.terrain ?? {};
    for (const [name, hexes = []] of Object.entries(plain))
      for (const hex of hexes) this.terrain[hexNamed(hex)] = TERRAIN[name as TerrainName];
    for (const { hex, sides } of rampart) {
      this.terrain[hexNamed(hex)] = TERRAIN.rampart;
      this.protectedSides[hexNamed(hex)] = sides.reduce((set, side) => set | (1 << DIRECTION_NAMES.indexOf(side)), 0);
    }
  }

  isLeader(piece: Piece): boolean {
    return (this.profiles[piece].is & LEADERS) !== 0;
  }

  /** Works out what depends on the rules as a whole. */
  finish(): void {
    const { closesHex, isWaypoint, barsDestination } = this.hooks;
    for (const hex of HEXES) this.isOpen[hex] = this.terrain[hex].stops | this.terrain[hex].impassableTo ? 0 : 1;
    for (const hook of [...closesHex, ...isWaypoint, ...barsDestination]) {
      const scope = this.scopes.get(hook) ?? (() => true);
      if (typeof scope === 'function') this.watchesMove.push(scope);
      else for (const hex of scope) this.isOpen[hex] = 0;
    }
    this.phases.sort((one, other) => one.rank - other.rank);
    for (const hex of HEXES) if (this.terrain[hex].isHill || this.terrain[hex].isWall) this.spreadPlateau(hex, hex + 1);
  }

  private spreadPlateau(hex: Hex, number: number): void {
    if (this.plateau[hex] !== 0) return;
    this.plateau[hex] = number;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = neighbour(SOUTH, hex, direction);
      if (this.terrain[next] === this.terrain[hex]) this.spreadPlateau(next, number);
    }
  }
}
