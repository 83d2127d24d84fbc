// A folder of records as a source of lessons.
import { parseSide, SIDE_NAMES } from '../../../env/board/side.ts';
import { InputError, messageOf } from '../../../env/errors.ts';
import { digest } from '../../../env/fingerprint.node.ts';
import type { GameRecord } from '../../../env/game/record-format.ts';
import { replay } from '../../../env/game/replay.ts';
import type { Rng } from '../../../env/random.ts';
import type { Scenario } from '../../../env/scenario.ts';
import { loadRecords } from '../../../evaluation/records.ts';
import { withDistinctIds } from '../../../scenarios/set.ts';

/** A run is scored on no more of its records' battles than this. */
const MOST_BATTLES = 20;

export interface RecordSource {
  folder: string;
  /** Only this player's decisions are learned. */
  player?: string;
  /** Of the records as the run first found them. */
  fingerprint?: string;
}

export interface RecordedGame {
  record: GameRecord;
  /** The sides whose decisions are learned, and how many they made that had a choice. */
  seats: number[];
  decisions: number;
}

export interface Library {
  games: RecordedGame[];
  scenarios: Scenario[];
  fingerprint: string;
}

function studied(record: GameRecord, player?: string): RecordedGame {
  const seats = SIDE_NAMES.filter((side) => player === undefined || record.players?.[side] === player).map(parseSide);
  const game = replay(record, { steps: 0 });
  let decisions = 0;
  for (const action of record.actions) {
    decisions += +(seats.includes(game.state.chooser) && game.state.optionCount > 1);
    game.step(action);
  }
  return { record, seats, decisions };
}

async function readLibrary({ folder, player }: RecordSource): Promise<Library> {
  const records = await loadRecords(folder);
  const scenarios = new Map<string, Scenario>();
  const games = records.map((record, place) => {
    try {
      // Records of one battle share one copy of it, and so all that is compiled from it.
      const text = JSON.stringify([record.environment, record.scenario]);
      const shared = { ...record, scenario: scenarios.get(text) ?? record.scenario };
      scenarios.set(text, shared.scenario);
      return studied(shared, player);
    } catch (error) {
      throw new InputError(`Record ${place + 1} in ${folder}: ${messageOf(error)}`);
    }
  });
  const useful = games.filter(({ decisions }) => decisions > 0);
  if (useful.length === 0) {
    const names = new Set(records.flatMap((record) => Object.values(Object(record).players ?? {})));
    throw new InputError(
      `The records in ${folder} hold no decision${player ? ` of "${player}". Their players are: ${[...names].join(', ')}` : ''}.`,
    );
  }
  const firsts = [...new Map(useful.map(({ record }) => [record.scenario, record])).values()].slice(0, MOST_BATTLES);
  return {
    games: useful,
    scenarios: withDistinctIds(firsts.map((record) => replay(record, { steps: 0 }).scenario)),
    fingerprint: digest(records.map((record) => digest(JSON.stringify(record))).join()),
  };
}

/** Only a cache, which spares each update reading the folder. */
let latest: (RecordSource & { library: Library }) | undefined;

/** A source with no fingerprint is read afresh. One with a fingerprint must still have it. */
export async function libraryOf(source: RecordSource): Promise<Library> {
  const { folder, player, fingerprint } = source;
  if (!latest || latest.player !== player || latest.library.fingerprint !== fingerprint)
    latest = { ...source, library: await readLibrary(source) };
  if (fingerprint && fingerprint !== latest.library.fingerprint)
    throw new InputError(
      `The records in ${folder} have changed since the run began. Put them back, or start a new run with --from.`,
    );
  return latest.library;
}

/** Games drawn at random, until they have this many decisions. */
export function pickRecords({ games }: Library, decisions: number, rng: Rng): RecordedGame[] {
  const picked = [];
  for (let found = 0; found < decisions; found += picked[picked.length - 1].decisions) picked.push(rng.pick(games));
  return picked;
}
