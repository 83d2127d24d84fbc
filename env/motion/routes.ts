import { HEX_COUNT, type Hex } from '../board/hex.ts';
import { NONE } from '../board/side.ts';

/** The trail of a path that has passed no waypoint. */
export const NO_TRAIL = 0;
/** The node where every path begins. */
export const START = 0;
// Only the longest paths through a dense field of objectives or marsh come near this.
const MAX_TRAILS = 4096;
const PLACES = MAX_TRAILS << 7;
const MAX_NODES = 1 << 16;
const EVERY_WAY = 0b111111;
/** By the direction of a step: it and the two beside it. The other three hexes were tried from the hex before. */
const AHEAD = Uint8Array.of(0b100011, 0b000111, 0b001110, 0b011100, 0b111000, 0b110001);
const LAST_STAMP = 1 << 30;

const placeOf = (trail: number, hex: Hex) => (trail << 7) | hex;

/**
 * The paths found by one breadth-first search, as a tree of nodes. A path's trail is the waypoints that it has passed,
 * in order. Two paths to one hex with one trail cannot differ in outcome, so only the first and shortest is kept.
 */
class Routes {
  readonly hex = new Int8Array(MAX_NODES);
  readonly steps = new Int8Array(MAX_NODES);
  readonly parent = new Int32Array(MAX_NODES);
  readonly trail = new Int16Array(MAX_NODES);
  /** The directions, as bits, worth trying from a node. None if the path ends there. */
  readonly onward = new Uint8Array(MAX_NODES);
  size = 0;

  /** The nodes where a legal path ends. */
  readonly ends = new Int32Array(MAX_NODES);
  endCount = 0;

  /** A trail is an earlier trail and one more waypoint. */
  readonly earlierTrail = new Int16Array(MAX_TRAILS);
  readonly waypoint = new Int8Array(MAX_TRAILS);
  trailCount = 1;

  /** Differs from search to search. */
  search = 0;
  private pass = 0;
  private readonly reached = new Int32Array(PLACES);
  private readonly accepted = new Int32Array(PLACES);
  /** By trail and waypoint, the trail that they make. It is never cleared, so an entry counts only if that trail agrees. */
  private readonly laterTrail = new Int16Array(PLACES);

  begin(start: Hex): void {
    if (this.pass >= LAST_STAMP) {
      this.pass = 0;
      this.reached.fill(0);
      this.accepted.fill(0);
    }
    this.size = 0;
    this.endCount = 0;
    this.trailCount = 1;
    this.beginAgain(start);
    this.search = this.pass;
  }

  /** Starts another tree, for paths of another kind, and keeps the ends found so far. Returns its root. */
  beginAgain(start: Hex): number {
    this.reached[start] = ++this.pass;
    return this.addNode(NONE, start, 0, NO_TRAIL, EVERY_WAY);
  }

  isFinal(node: number): boolean {
    return this.onward[node] === 0;
  }

  /** Whether a path with this node's trail has come to the hex already. */
  hasReached(node: number, hex: Hex): boolean {
    return this.reached[placeOf(this.trail[node], hex)] === this.pass;
  }

  /** Adds a step to a path. Returns the new node, or NONE if an equal path is known. */
  extend(node: number, hex: Hex, isWaypoint: boolean, isFinal: boolean): number {
    const trail = isWaypoint ? this.trailThrough(this.trail[node], hex) : this.trail[node];
    const place = placeOf(trail, hex);
    if (this.reached[place] === this.pass) return NONE;
    this.reached[place] = this.pass;
    return this.addNode(node, hex, this.steps[node] + 1, trail, isFinal ? 0 : EVERY_WAY);
  }

  accept(node: number): void {
    const place = placeOf(this.trail[node], this.hex[node]);
    if (this.accepted[place] === this.search) return;
    this.accepted[place] = this.search;
    this.ends[this.endCount++] = node;
  }

  /** `extend` and `accept` in one, for a first path to a hex that has no trail and may go on. */
  acceptPlainStep(node: number, hex: Hex, steps: number, direction: number): void {
    this.reached[hex] = this.pass;
    this.ends[this.endCount++] = this.addNode(node, hex, steps, NO_TRAIL, AHEAD[direction]);
  }

  /** Keeps only the legal paths that end on a hex which passes the test. */
  keepEnds(test: (hex: Hex) => boolean): void {
    const count = this.endCount;
    this.endCount = 0;
    for (let end = 0; end < count; end++)
      if (test(this.hex[this.ends[end]])) this.ends[this.endCount++] = this.ends[end];
  }

  /** The first legal path to the hex, or NONE. */
  endAt(hex: Hex): number {
    for (let end = 0; end < this.endCount; end++) if (this.hex[this.ends[end]] === hex) return this.ends[end];
    return NONE;
  }

  /** The hexes entered on the way to a node. */
  path(node: number): Hex[] {
    const hexes = new Array<Hex>(this.steps[node]);
    for (let step = node; this.parent[step] !== NONE; step = this.parent[step])
      hexes[this.steps[step] - 1] = this.hex[step];
    return hexes;
  }

  private addNode(parent: number, hex: Hex, steps: number, trail: number, onward: number): number {
    const node = this.size++;
    this.hex[node] = hex;
    this.steps[node] = steps;
    this.parent[node] = parent;
    this.trail[node] = trail;
    this.onward[node] = onward;
    return node;
  }

  private trailThrough(trail: number, hex: Hex): number {
    for (let part = trail; part !== NO_TRAIL; part = this.earlierTrail[part])
      if (this.waypoint[part] === hex) return trail;
    const place = placeOf(trail, hex);
    const known = this.laterTrail[place];
    if (known > trail && known < this.trailCount && this.earlierTrail[known] === trail && this.waypoint[known] === hex)
      return known;
    // With no room left, further waypoints still have their effect but no longer tell paths apart. A first one always
    // finds room, since a path with no trail is not walked.
    if (trail !== NO_TRAIL && this.trailCount >= MAX_TRAILS - HEX_COUNT) return trail;
    this.earlierTrail[this.trailCount] = trail;
    this.waypoint[this.trailCount] = hex;
    this.laterTrail[place] = this.trailCount;
    return this.trailCount++;
  }
}

/** Every search shares this one, so read a result before starting another. */
export const routes = new Routes();
