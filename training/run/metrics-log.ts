import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf } from '../../env/errors.ts';
import { readWithin } from '../../env/files.node.ts';
import type { Metrics } from '../learner.ts';
import { RUN_FILES } from './folder.ts';
import { firstEvent, metricsEvent, sessionEvent, wholeEventsLength } from './tensorboard.ts';

/** About half a million updates. */
const MAX_BYTES = 2 ** 28;

const rowSchema = z.object({ global_step: z.number(), seconds: z.number() }).catchall(z.number());

function bytesOf(file: string): Buffer {
  try {
    return readWithin(file, MAX_BYTES);
  } catch (error) {
    // Any other file taken for empty would be written over.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return Buffer.alloc(0);
    throw new InputError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** Each row, and the byte at which its line ends. A last line that a crash cut short is left out. */
function rowsIn(file: string): { row: Metrics; end: number }[] {
  const lines = bytesOf(file).toString().split('\n');
  let end = -1;
  return lines.flatMap((line, place) => {
    end += Buffer.byteLength(line) + 1;
    try {
      return line.trim() === '' ? [] : [{ row: rowSchema.parse(JSON.parse(line.trim())), end }];
    } catch {
      if (place === lines.length - 1) return [];
      throw new InputError(`Line ${place + 1} of ${file} is not a row of metrics.`);
    }
  });
}

export async function readMetrics(folder: string): Promise<Metrics[]> {
  return rowsIn(join(folder, RUN_FILES.metrics)).map(({ row }) => row);
}

/** The row of a run's final matches, unlike that of an update, has scores alone. */
export const isFinalScores = (row?: Metrics) => row !== undefined && !('charts/SPS' in row);

/** Keeps a file's first bytes and adds to them. The file is never replaced, so a reader that holds it open reads on. */
function carryOn(file: string, kept: number, more: string | Uint8Array): void {
  appendFileSync(file, '');
  truncateSync(file, kept);
  appendFileSync(file, more);
}

/** Keeps metrics.jsonl and the TensorBoard file in step. */
export class MetricsLog {
  readonly history: Metrics[];
  private readonly metrics: string;
  private readonly events: string;
  private readonly startTime: number;

  /** Goes on after the rows up to this step. Later ones are about to be made again. */
  constructor(folder: string, steps: number) {
    this.metrics = join(folder, RUN_FILES.metrics);
    this.events = join(folder, RUN_FILES.events);
    const kept = rowsIn(this.metrics).filter(({ row }) => row.global_step <= steps);
    this.history = kept.map(({ row }) => row);
    this.startTime = Date.now() / 1000 - (this.history.at(-1)?.seconds ?? 0);
    const whole = wholeEventsLength(bytesOf(this.events));
    const opening =
      whole > 0 ? [] : [firstEvent(this.startTime), ...this.history.map((row) => metricsEvent(row, this.startTime))];
    carryOn(this.metrics, kept.at(-1)?.end ?? 0, kept.length > 0 ? '\n' : '');
    carryOn(this.events, whole, Buffer.concat([...opening, sessionEvent(Date.now() / 1000, steps + 1)]));
  }

  add(row: Metrics): void {
    this.history.push(row);
    appendFileSync(this.metrics, `${JSON.stringify(row)}\n`);
    appendFileSync(this.events, metricsEvent(row, this.startTime));
  }
}
