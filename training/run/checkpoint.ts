// A checkpoint is a line of JSON with its versions and a checksum, then its content in V8's serialisation format.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { Failure, InputError, messageOf } from '../../env/errors.ts';
import { readStart, readWithin } from '../../env/files.node.ts';
import { isKnownEnvironment, migrateScenario } from '../../env/migrations/migrate.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { writeWhole } from '../../env/write.node.ts';
import { decode, encode } from '../../workers/bytes.ts';
import type { Settings } from '../settings.ts';
import { type Checkpoint, checkedContent, type Progress } from './checkpoint-content.ts';

const CHECKPOINT_FORMAT = 1;
const MAX_HEADER = 256;
const MAX_BYTES = 2 ** 31 - 2 ** 20;

export function doneOf(length: Settings, { steps, seconds }: Pick<Progress, 'steps' | 'seconds'>): number {
  return Math.min(1, length.steps ? steps / length.steps : seconds / 60 / (length.minutes as number));
}

const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

function encoded(checkpoint: Checkpoint): Buffer {
  try {
    return encode(checkpoint);
  } catch (error) {
    throw new Failure(`A learner's state must be plain data: ${messageOf(error)}`);
  }
}

export function writeCheckpoint(file: string, checkpoint: Checkpoint): void {
  const body = encoded(checkpoint);
  const header = {
    acies: 'checkpoint',
    format: CHECKPOINT_FORMAT,
    environment: ENVIRONMENT_VERSION,
    sha256: sha256(body),
  };
  writeWhole(file, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), body]));
}

function checkpointIn(file: string): Checkpoint {
  const start = readStart(file, MAX_HEADER);
  const end = start.indexOf('\n');
  const line = start.subarray(0, Math.max(0, end)).toString();
  if (!line.startsWith('{"acies":"checkpoint"')) throw new Error('it is not a checkpoint of acies');
  const { format, environment, sha256: checksum } = JSON.parse(line);
  if (format !== CHECKPOINT_FORMAT)
    throw new Error(`it has format ${format}, and this version reads ${CHECKPOINT_FORMAT}`);
  if (!isKnownEnvironment(environment))
    throw new Error(`it is of environment ${environment}, and this is environment ${ENVIRONMENT_VERSION}`);
  const body = readWithin(file, MAX_BYTES).subarray(end + 1);
  if (sha256(body) !== checksum) throw new Error('it is damaged or cut short');
  const checkpoint = checkedContent(decode(body));
  const { set } = checkpoint.battles;
  set.scenarios = set.scenarios.map((one) => ('generated' in one ? one : migrateScenario(one, environment)));
  return checkpoint;
}

/** Undefined if there is none. */
export async function readCheckpoint(file: string): Promise<Checkpoint | undefined> {
  if (!(await stat(file).catch(() => undefined))) return undefined;
  try {
    return checkpointIn(file);
  } catch (error) {
    throw new InputError(`The checkpoint ${file} cannot be used: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
