// Choosing a path: first where it ends, then, only if ways there differ, the waypoints that it passes.
import { type Hex, OFF_BOARD } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { type Choice, DIRECT, LEAVE_BOARD } from '../state/actions.ts';
import type { State } from '../state/state.ts';
import { type RouteChoice, STEP, type Step } from '../state/step.ts';
import { NO_TRAIL, routes } from './routes.ts';

// A via frame holds the piece and the length as the route's own frame does, and these. The last two share a cell.
const chosenTrail = (state: State) => state.kind;
const routeStepBelow = (state: State) => (state.detail >> 7) & 511;
export const viaDestination = (state: State): Hex => state.detail & 127;

function pendingRoute(state: State): RouteChoice {
  return state.battle.steps[state.step === STEP.via ? routeStepBelow(state) : state.step].route as RouteChoice;
}

/** Makes `routes` hold the paths of the pending decision. */
export function recallRoutes(state: State): void {
  if (state.routeSearch !== routes.search) searchRoutes(state);
}

function searchRoutes(state: State): void {
  pendingRoute(state).search(state, state.piece, state.count);
  state.routeSearch = routes.search;
}

/** The part of a path's trail that comes next after `chosen`: `chosen` itself if it has no more, NONE if it differs. */
function nextOnTrail(node: number, chosen: number): number {
  let next = chosen;
  for (let part = routes.trail[node]; part !== chosen; part = routes.earlierTrail[part]) {
    if (part === NO_TRAIL) return NONE;
    next = part;
  }
  return next;
}

/** The paths to the destination whose trails begin with `chosen`. */
function waysTo(destination: Hex, chosen: number): number[] {
  const ways: number[] = [];
  for (let end = 0; end < routes.endCount; end++) {
    const node = routes.ends[end];
    if (routes.hex[node] === destination && nextOnTrail(node, chosen) !== NONE) ways.push(node);
  }
  return ways;
}

function viaChoice(node: number, chosen: number): Choice {
  const next = nextOnTrail(node, chosen);
  const isLast = next === chosen || (next === routes.trail[node] && routes.waypoint[next] === routes.hex[node]);
  return isLast ? DIRECT : routes.waypoint[next];
}

function takeOrAsk(state: State, ways: number[], chosen: number): void {
  if (ways.length === 1) pendingRoute(state).follow(state, state.piece, ways[0]);
  else state.push(STEP.via, state.piece, NONE, chosen, state.count, (state.step << 7) | routes.hex[ways[0]]);
}

export function routeStep(name: string, verb: string, route: RouteChoice): Step {
  return {
    name,
    verb,
    route,
    run(state) {
      const { piece } = state;
      if (!state.isOnBoard(piece)) return state.pop();
      searchRoutes(state);
      if (routes.endCount === 0) return route.stuck ? route.stuck(state, piece) : state.pop();
      state.chooser = state.sideOf(piece);
      for (let end = 0; end < routes.endCount; end++) {
        const hex = routes.hex[routes.ends[end]];
        const choice = hex === OFF_BOARD ? LEAVE_BOARD : hex;
        if (routes.trailCount === 1 || !state.isOffered(choice)) state.offer(choice);
      }
    },
    choose(state, choice) {
      const destination = choice === LEAVE_BOARD ? OFF_BOARD : choice;
      recallRoutes(state);
      if (routes.trailCount === 1) route.follow(state, state.piece, routes.endAt(destination));
      else takeOrAsk(state, waysTo(destination, NO_TRAIL), NO_TRAIL);
    },
  };
}

export const via: Step = {
  name: 'via',
  run(state) {
    recallRoutes(state);
    state.chooser = state.sideOf(state.piece);
    for (const node of waysTo(viaDestination(state), chosenTrail(state))) {
      const choice = viaChoice(node, chosenTrail(state));
      if (!state.isOffered(choice)) state.offer(choice);
    }
  },
  choose(state, choice) {
    recallRoutes(state);
    const chosen = chosenTrail(state);
    const ways = waysTo(viaDestination(state), chosen).filter((node) => viaChoice(node, chosen) === choice);
    state.pop();
    takeOrAsk(state, ways, nextOnTrail(ways[0], chosen));
  },
};
