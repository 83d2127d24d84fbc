import { mkdir, mkdtemp, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { MAX_RECORD_BYTES, recordIn } from '../../env/game/replay.ts';
import { writeWhole } from '../../env/write.node.ts';
import type { FaultRecord } from './referee/fault.ts';

const GAME_FILE = /^game-[\d-]+\.json$/;
const WHAT_HAPPENED = { error: 'failed', timeout: 'hung', illegal: 'played an illegal move' };

/** An agent threw, hung or played an illegal move. `record`, also saved as `file`, leads up to that decision. */
export class AgentFault extends InputError {
  readonly record: FaultRecord;
  readonly file: string;

  constructor(record: FaultRecord, file: string) {
    const { agent, kind, game, side, turn, message } = record.fault;
    super(
      `The agent ${agent} ${WHAT_HAPPENED[kind]} in game ${game} (${record.scenario.name}, as ${side}, turn ${turn}): ` +
        `${message}\nThe match has no result. The game up to that decision is in ${file}`,
    );
    this.record = record;
    this.file = file;
  }
}

export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).some((name) => GAME_FILE.test(name))) throw new Error('it already holds records');
  } catch (error) {
    throw new InputError(`Games cannot be recorded in ${folder}: ${messageOf(error)}.`);
  }
}

/** Each number counts from 0 and comes with how many there are, so that the names sort in the order of play. */
export function saveRecord(folder: string, numbers: [number, number][], json: string): void {
  const parts = numbers.map(([number, count]) => String(number + 1).padStart(String(count).length, '0'));
  writeWhole(join(folder, `game-${parts.join('-')}.json`), `${json}\n`, { flush: false });
}

export async function saveFault(record: FaultRecord, folder?: string): Promise<AgentFault> {
  const file = join(folder ?? (await mkdtemp(join(tmpdir(), 'acies-'))), 'fault.json');
  writeWhole(file, `${JSON.stringify(record)}\n`);
  return new AgentFault(record, file);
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
