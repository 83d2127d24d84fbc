import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { InputError, messageOf } from '../../env/errors.ts';
import { readWithin } from '../../env/files.node.ts';
import type { Metrics } from '../ppo/ppo.ts';
import { RUN_FILES } from './folder.ts';
import { firstEvent, metricsEvent } from './tensorboard.ts';

/** About half a million updates. */
const MAX_BYTES = 2 ** 28;

const rowSchema = z.object({ global_step: z.number(), seconds: z.number() }).catchall(z.number());
const lineOf = (row: Metrics) => `${JSON.stringify(row)}\n`;

function textOf(file: string): string {
  try {
    return new TextDecoder().decode(readWithin(file, MAX_BYTES));
  } catch (error) {
    // Any other file taken for empty would be written over.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw new InputError(`${file} cannot be read: ${messageOf(error)}.`);
  }
}

/** A run's metrics. A last line that a crash cut short is left out. */
export async function readMetrics(folder: string): Promise<Metrics[]> {
  const file = join(folder, RUN_FILES.metrics);
  const lines = textOf(file).split('\n');
  return lines.flatMap((line, place) => {
    try {
      return line.trim() === '' ? [] : [rowSchema.parse(JSON.parse(line))];
    } catch {
      if (place === lines.length - 1) return [];
      throw new InputError(`Line ${place + 1} of ${file} is not a row of metrics.`);
    }
  });
}

/** Keeps metrics.jsonl and the TensorBoard file in step. */
export class MetricsLog {
  readonly history: Metrics[];
  private readonly folder: string;
  private readonly startTime: number;

  private constructor(folder: string, history: Metrics[]) {
    this.folder = folder;
    this.history = history;
    this.startTime = Date.now() / 1000 - (history.at(-1)?.seconds ?? 0);
  }

  /** Goes on after the rows of the first `updates` updates. Later ones are about to be made again. */
  static async open(folder: string, updates: number): Promise<MetricsLog> {
    const log = new MetricsLog(folder, (await readMetrics(folder)).slice(0, updates));
    const events = [firstEvent(log.startTime), ...log.history.map((row) => metricsEvent(row, log.startTime))];
    await writeFileAtomic(join(folder, RUN_FILES.metrics), log.history.map(lineOf).join(''));
    await writeFileAtomic(join(folder, RUN_FILES.events), Buffer.concat(events));
    return log;
  }

  async add(row: Metrics): Promise<void> {
    this.history.push(row);
    await appendFile(join(this.folder, RUN_FILES.metrics), lineOf(row));
    await appendFile(join(this.folder, RUN_FILES.events), metricsEvent(row, this.startTime));
  }
}
