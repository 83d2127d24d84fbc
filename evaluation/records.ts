import { access, constants, mkdir, mkdtemp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure, InputError, messageOf } from '../env/errors.ts';
import { readText } from '../env/files.node.ts';
import type { GameRecord } from '../env/game/record-format.ts';
import { MAX_RECORD_BYTES, recordIn } from '../env/game/replay.ts';
import { counted } from '../env/text.ts';
import { writeNew } from '../env/write.node.ts';
import type { RunOptions } from './options.ts';
import type { FaultRecord } from './referee/fault.ts';

const GAME_FILE = /^game-[\d-]+\.json$/;
const WHAT_HAPPENED = { error: 'failed', timeout: 'hung', illegal: 'played an illegal move' };

/** An agent threw, hung or played an illegal move. `record`, also saved as `file` if it could be, leads up to that decision. */
export class AgentFault extends InputError {
  readonly record: FaultRecord;
  readonly file: string | undefined;

  constructor(record: FaultRecord, saved: { file?: string; cause?: unknown }) {
    const { agent, kind, game, side, turn, message } = record.fault;
    const whereabouts = saved.file ? `is in ${saved.file}` : `could not be saved: ${messageOf(saved.cause)}.`;
    super(
      `The agent ${agent} ${WHAT_HAPPENED[kind]} in game ${game} (${record.scenario.name}, as ${side}, turn ${turn}): ` +
        `${message}\nThe match has no result. The game up to that decision ${whereabouts}`,
    );
    this.record = record;
    this.file = saved.file;
  }
}

/** Saves the games of a match in a folder, until one cannot be written. */
export class Recorder {
  private readonly folder: string;
  private readonly onFailure: RunOptions['onRecordFailure'];
  private saved = 0;
  private hasFailed = false;

  private constructor(folder: string, onFailure: RunOptions['onRecordFailure']) {
    this.folder = folder;
    this.onFailure = onFailure;
  }

  /** Refuses a folder that is known to be of no use before any game is played. */
  static async open(folder: string, onFailure?: RunOptions['onRecordFailure']): Promise<Recorder> {
    try {
      await mkdir(folder, { recursive: true });
      await access(folder, constants.W_OK);
      if ((await readdir(folder)).some((name) => GAME_FILE.test(name))) throw new Error('it already holds records');
    } catch (error) {
      throw new InputError(`Games cannot be recorded in ${folder}: ${messageOf(error)}.`);
    }
    return new Recorder(folder, onFailure);
  }

  /** Each number counts from 0 and comes with how many there are, so that the names sort in the order of play. */
  save(numbers: [number, number][], json: string): void {
    if (this.hasFailed) return;
    const parts = numbers.map(([number, count]) => String(number + 1).padStart(String(count).length, '0'));
    const name = `game-${parts.join('-')}.json`;
    try {
      if (!writeNew(join(this.folder, name), `${json}\n`, { flush: false }))
        throw new Error(`another program has written ${name}`);
      this.saved++;
    } catch (error) {
      this.hasFailed = true;
      const message = `Recording in ${this.folder} stopped after ${counted(this.saved, 'game')}: ${messageOf(error)}.`;
      const failure = new Failure(message, { cause: error });
      if (!this.onFailure) throw failure;
      this.onFailure(failure);
    }
  }
}

/** Takes the first free name. A disk that fails as well must not hide what the agent did. */
export async function saveFault(record: FaultRecord, folder?: string): Promise<AgentFault> {
  try {
    const place = folder ?? (await mkdtemp(join(tmpdir(), 'acies-')));
    for (let copy = 1; ; copy++) {
      const file = join(place, copy === 1 ? 'fault.json' : `fault-${copy}.json`);
      if (writeNew(file, `${JSON.stringify(record)}\n`)) return new AgentFault(record, { file });
    }
  } catch (cause) {
    return new AgentFault(record, { cause });
  }
}

async function readOrRefuse<Value>(path: string, read: () => Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${messageOf(error)}`);
  }
}

/** The games that `--record` saved in a folder, in the order of play. */
export async function loadRecords(folder: string): Promise<GameRecord[]> {
  const names = (await readOrRefuse(folder, () => readdir(folder))).filter((name) => GAME_FILE.test(name));
  if (names.length === 0) throw new InputError(`${folder} holds no recorded games.`);
  const records: GameRecord[] = [];
  for (const file of names.sort().map((name) => join(folder, name)))
    records.push(await readOrRefuse(file, async () => recordIn(readText(file, MAX_RECORD_BYTES))));
  return records;
}
