// Reading the path of a reported move. The engine keeps one path for each way that can differ in outcome.
import { placeNamed } from '../../env/battle/profile.ts';
import { distance, type Hex, hexName, OFF_BOARD } from '../../env/board/hex.ts';
import { opponent } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { exitAt } from '../../env/motion/exits.ts';
import { isImpassable, isWaypoint } from '../../env/motion/ground.ts';
import { recallRoutes } from '../../env/motion/route-step.ts';
import { routes } from '../../env/motion/routes.ts';
import { type Choice, DIRECT } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { ReportOf } from '../protocol/messages.ts';
import { type Script, withChoice } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';
import type { Offer } from './offers.ts';

/** The hexes of a path that have an effect on the pending piece. */
export function waypoints(state: State, path: Hex[]): Hex[] {
  const enemy = opponent(state.sideOf(state.piece));
  const matters = (hex: Hex) => isWaypoint(state, state.piece, hex) || state.hasUnitOf(enemy, hex);
  return [...new Set(path)].filter((hex) => hex !== OFF_BOARD && matters(hex));
}

export function legalPaths(state: State, to: Hex): Hex[][] {
  if (!state.battle.steps[state.step].route) return [[to]];
  recallRoutes(state);
  return Array.from(routes.ends.subarray(0, routes.endCount), (node) => routes.path(node));
}

function checkPath(state: State, path: Hex[], to: Hex): void {
  const { piece } = state;
  const legal = legalPaths(state, to);
  const ways = legal.filter((way) => way.at(-1) === to);
  const longest = Math.max(state.profile(piece).move, ...legal.map((way) => way.length));
  const mayLeaveFrom = (hex: Hex) => state.battle.isLeader(piece) || exitAt(state, piece, hex) !== undefined;
  const isStep = (hex: Hex, place: number) =>
    hex === OFF_BOARD
      ? place === path.length - 1 && mayLeaveFrom(path[place - 1] ?? state.hexOf(piece))
      : distance(path[place - 1] ?? state.hexOf(piece), hex) === 1 && !isImpassable(state, piece, hex);
  const isLike = (way: Hex[]) => waypoints(state, way).join() === waypoints(state, path).join();
  if (path.at(-1) === to && path.length <= longest && path.every(isStep) && ways.some(isLike)) return;
  const named = (way: Hex[]) => way.map(hexName).join(', ');
  throw new InputError(`The piece cannot reach ${hexName(to)} by ${named(path)}. It can by ${named(ways[0])}.`);
}

/** The script with the move made. If ways differ and no path is given, it stops at the question of which. */
export function followMove({ stop, choice }: Offer, move: ReportOf<'move'>): Script {
  if (!move.path) return withChoice(stop.script, choice);
  const path = move.path.map(placeNamed);
  checkPath(stop.state, path, placeNamed(move.to));
  return followPath(stop, choice, path);
}

/** The script with a destination chosen, and each question about the way answered from the path. */
export function followPath({ state, script }: Stop, choice: Choice, path: Hex[]): Script {
  let stop = new Stop(withChoice(script, choice));
  for (const hex of [...waypoints(state, path), DIRECT]) {
    if (stop.need !== 'player' || stop.state.step !== STEP.via) break;
    stop = new Stop(withChoice(stop.script, stop.state.isOffered(hex) ? hex : DIRECT));
  }
  return stop.script;
}
