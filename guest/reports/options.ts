import type { Piece } from '../../env/battle/profile.ts';
import { opponent } from '../../env/board/side.ts';
import { DONE } from '../../env/state/actions.ts';
import type { Report } from '../protocol/messages.ts';
import type { Stop } from '../turn/stop.ts';
import { withAndWithoutOrder } from './deeds.ts';
import { nextLegs } from './legs.ts';
import { offersAt } from './offers.ts';
import { silentStops } from './silence.ts';
import { canEnd } from './take.ts';

/** All that the player could be reported to do next, with any orders that are still possible. */
export function allOptions(stop: Stop): Report[] {
  const { state, script } = stop;
  const reports = new Map<string, Report>();
  const add = (report: Report) => reports.set(JSON.stringify(report), report);
  const collect = (start: Stop, only?: Piece) => {
    for (const later of silentStops(start)) {
      for (const { report, choice } of offersAt(later, only)) if (choice !== DONE) add(report);
      if (canEnd(later)) add({ type: 'end' });
    }
  };
  if (stop.need !== 'player') return nextLegs(stop);
  collect(stop);
  const player = opponent(script.bot);
  for (let piece = state.battle.firstPiece[player]; piece < state.battle.endPiece[player]; piece++) {
    const [, ordered] = state.isOnBoard(piece) ? withAndWithoutOrder(stop, piece) : [];
    if (ordered) collect(ordered, piece);
  }
  return [...reports.values()];
}
