import { move, transferableSymbol, valueSymbol } from 'piscina';
import { InputError } from '../env/errors.ts';
import { parcelsOf } from './parcel.ts';
import { runTask, type Task } from './tasks.ts';

/** An error loses its class between threads, so the caller's mistakes travel as text. */
export type Reply = { result: unknown } | { refusal: string };

/** A result's parcels are moved to the caller, not copied. */
export default async function work(task: Task): Promise<unknown> {
  try {
    const result = await runTask(task);
    const transfer = parcelsOf(result).flatMap((parcel) => parcel?.buffer ?? []);
    return move({ [transferableSymbol]: transfer, [valueSymbol]: { result } satisfies Reply });
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message } satisfies Reply;
    throw error;
  }
}
