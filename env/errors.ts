/** The caller's mistake, as opposed to ours. The command line prints its message alone and exits with 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Work that could not be finished, for a reason that the message tells in full. The command line exits with 1. */
export class Failure extends Error {
  override name = 'Failure';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
