// A move reported in legs: as far as a hex where dice may stop the piece, and after the dice the rest.
import { hexNamed, placeNamed } from '../../env/battle/profile.ts';
import { type Hex, hexName, OFF_BOARD } from '../../env/board/hex.ts';
import { LEAVE_BOARD } from '../../env/state/actions.ts';
import { chainToArray } from '../../env/state/events.ts';
import type { ReportOf } from '../protocol/messages.ts';
import type { Script } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';
import { followPath, legalPaths, waypoints } from './path.ts';

type Move = ReportOf<'move'>;

/** The script, with a note of a move that `start` was the choice of, in case it is taken further. */
export function withJourney(script: Script, start: Stop, path: Hex[], isOpen: boolean): Script {
  const [before, after] = [start.script, script].map(({ choices }) => choices.length);
  return { ...script, journey: { piece: start.state.piece, path, before, after, isOpen } };
}

/** The legal paths that begin as `walked` does, each with the number of its hexes that this accounts for. */
function waysOn({ state }: Stop, walked: Hex[]): { way: Hex[]; done: number }[] {
  const passed = waypoints(state, walked).join();
  return legalPaths(state, OFF_BOARD)
    .map((way) => ({ way, done: way.indexOf(walked[walked.length - 1]) + 1 }))
    .filter(({ way, done }) => done > 0 === walked.length > 0 && waypoints(state, way.slice(0, done)).join() === passed)
    .sort((one, other) => waypoints(state, one.way).length - waypoints(state, other.way).length);
}

function pausesAt(script: Script, hex: string): boolean {
  const { need, state } = new Stop(script);
  const leg = chainToArray(state.log?.events).findLast((event) => event.type === 'travel');
  return (need === 'dice' || need === 'over') && leg?.path.at(-1) === hex;
}

/** Until the rest is reported, any path that begins with the leg stands for the move. `start` is the choice of path. */
export function takeLeg(start: Stop, walked: Hex[], move: Move): Script | undefined {
  const { state } = start;
  if (start.need !== 'player' || !state.battle.steps[state.step].route) return undefined;
  const to = placeNamed(move.to);
  const reported = move.path && waypoints(state, move.path.map(placeNamed)).join();
  const fitting = waysOn(start, walked).filter(({ way, done }) => {
    const leg = way.slice(done, way.indexOf(to, done) + 1);
    return leg.length > 0 && (reported === undefined || waypoints(state, leg).join() === reported);
  });
  const { way } = fitting.find((each) => each.way.at(-1) === to) ?? fitting[0] ?? {};
  if (!way) return undefined;
  const end = way[way.length - 1];
  const followed = followPath(start, end === OFF_BOARD ? LEAVE_BOARD : end, way);
  const script = withJourney(followed, start, way.slice(0, way.lastIndexOf(to) + 1), end !== to);
  return end === to || pausesAt(script, move.to) ? script : undefined;
}

/** The player's last move, if the piece has come through its dice and nothing else has been done since. */
function journeyUnderWay({ script, state, need }: Stop) {
  const { journey, choices } = script;
  if (!journey || choices.length !== journey.after) return undefined;
  const isFree =
    need === 'player' && state.isOrdered(journey.piece) && state.hexOf(journey.piece) === journey.path.at(-1);
  if (need !== 'leg' && !isFree) return undefined;
  return { ...journey, start: new Stop({ ...script, choices: choices.slice(0, journey.before), journey: undefined }) };
}

export function takeNextLeg(stop: Stop, move: Move): Script | undefined {
  const journey = journeyUnderWay(stop);
  if (!journey || journey.path.at(-1) !== hexNamed(move.from)) return undefined;
  return takeLeg(journey.start, journey.path, move);
}

/** Where a move that cannot end in its present hex may end. */
export function nextLegs(stop: Stop): Move[] {
  const journey = stop.need === 'leg' && journeyUnderWay(stop);
  if (!journey) return [];
  const { start, path, piece } = journey;
  const ends = new Set(waysOn(start, path).map(({ way }) => hexName(way[way.length - 1])));
  const from = hexName(path[path.length - 1]);
  return [...ends].map((to) => ({
    type: 'move',
    from,
    to,
    ...(stop.state.battle.isLeader(piece) && { leader: true }),
  }));
}
