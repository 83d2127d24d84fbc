// Reports of the player's units that come onto the board.
import { InputError } from '../../env/errors.ts';
import { isAlike } from '../../env/motion/entries.ts';
import type { ReportOf } from '../protocol/messages.ts';
import { type Script, withChoice } from '../turn/script.ts';
import type { Stop } from '../turn/stop.ts';
import { offersAt } from './offers.ts';
import { silentStops } from './silence.ts';

export function takeEntry(stop: Stop, entry: ReportOf<'enter'>): Script | undefined {
  const offers = [...silentStops(stop, entry)]
    .flatMap((later) => offersAt(later))
    .flatMap(({ report, ...offer }) => (report.type === 'enter' ? [{ report, ...offer }] : []));
  if (offers.length === 0) return undefined;

  const { state } = stop;
  const isMeant = (unit: number, id = unit) => id < state.battle.profiles.length && isAlike(state, unit, id);
  const ways = offers.filter((way) => way.report.unit === entry.unit && isMeant(way.stop.state.piece, entry.id));
  if (ways.length === 0) {
    const units = new Set(offers.map(({ report }) => report.unit));
    throw new InputError(`No such ${entry.unit} is waiting to enter. These are: ${[...units].join(', ')}.`);
  }
  const here = ways.filter(({ report }) => report.hex === entry.hex);
  if (here.length === 0) {
    const hexes = new Set(ways.map(({ report }) => report.hex));
    throw new InputError(`The ${entry.unit} cannot enter on ${entry.hex}. It can on ${[...hexes].join(', ')}.`);
  }
  // A leader who has no other unit left to come with need not be reported.
  const taken = here.find(({ report }) => Boolean(report.leader) === Boolean(entry.leader));
  const way = taken ?? (entry.leader === undefined ? here[0] : undefined);
  if (!way)
    throw new InputError(entry.leader ? 'No leader is waiting to enter.' : 'A leader must enter with this unit.');
  return withChoice(way.stop.script, way.choice);
}
