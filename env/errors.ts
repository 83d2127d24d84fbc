/** The caller's mistake, as opposed to ours. The command line prints its message alone and exits with 2. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
