// The line of the log that the player points at, which the board marks. The page shows one table at a time.
import { useEffect, useState } from 'preact/hooks';
import type { Line } from '../words/events.ts';

const listeners = new Set<(line?: Line) => void>();

export function pointAt(line?: Line): void {
  for (const listener of listeners) listener(line);
}

export function usePointedLine(): Line | undefined {
  const [line, setLine] = useState<Line>();
  useEffect(() => {
    listeners.add(setLine);
    return () => listeners.delete(setLine);
  }, []);
  return line;
}
