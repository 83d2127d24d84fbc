import { statSync } from 'node:fs';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { MAX_RECORD_BYTES, parseRecord } from '../../env/game/replay.ts';
import { recordsToArrays } from '../../evaluation/arrays.ts';
import { loadRecords } from '../../evaluation/records.ts';
import { observationOf, partsOf } from './arrays.ts';
import { arraysFrame, type Frame } from './frames.ts';
import type { RequestTo } from './requests.ts';

function textOf(file: string): string {
  try {
    return readText(file, MAX_RECORD_BYTES);
  } catch (error) {
    throw new InputError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** A record, or the name of its file. */
export const recordOf = (source: unknown) =>
  typeof source === 'string' ? parseRecord(textOf(source), source) : (source as GameRecord);

const isFolder = (source: unknown): source is string =>
  typeof source === 'string' && statSync(source, { throwIfNoEntry: false })?.isDirectory() === true;

/** In the order in which python/acies/_records.py reads them. */
export async function decisionsOf(request: RequestTo<'records'>): Promise<Frame> {
  const encoding = await observationOf(request);
  const records = await Promise.all(
    request.records.map((each) => (isFolder(each) ? loadRecords(each) : [recordOf(each)])),
  );
  const { count, games, actions, outcomes, truncated, sides, masks, observations } = recordsToArrays(records.flat(), {
    encoding,
  });
  const columns = [Int32Array.of(count), games, actions, outcomes, truncated, sides, masks];
  return arraysFrame([...columns, ...partsOf(encoding.space, observations)]);
}
