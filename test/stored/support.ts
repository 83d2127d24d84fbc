import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const stored = (name) => join(import.meta.dirname, 'format-1', name);
export const storedJson = (name) => JSON.parse(readFileSync(stored(name), 'utf8'));
