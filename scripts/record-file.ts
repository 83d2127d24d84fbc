import { InputError, messageOf } from '../env/errors.ts';
import { readText } from '../env/files.node.ts';
import type { GameRecord } from '../env/game/record-format.ts';
import { MAX_RECORD_BYTES, parseRecord } from '../env/game/replay.ts';

function readRecordText(file: string): string {
  try {
    return readText(file, MAX_RECORD_BYTES);
  } catch (error) {
    throw new InputError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}

export const readRecord = (file: string): GameRecord => parseRecord(readRecordText(file), file);
