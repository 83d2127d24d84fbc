/** The version of the file format. A file without `format` is of version 1. */
export const SCENARIO_FORMAT = 1;

/** Input past these is refused before any work is done on it. */
export const FILE_LIMITS = {
  bytes: 128 * 1024,
  nesting: 16,
  aliases: 100,
  /** Counted with aliases expanded. */
  values: 10_000,
  /** Files in one chain of `extends`. */
  bases: 8,
  /** The most that are listed. */
  problems: 500,
} as const;
