import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../env/fingerprint.node.ts';
import { packageFile } from '../../env/package.node.ts';

/** The bundler's notes of where each part came from, and line ends. Both differ between machines that build one commit. */
const INCIDENTAL = /^\s*\/\/#(end)?region.*|\r/gm;

/** Of the code that threads run. A version stays the same through many edits, any of which may change a result. */
export function fingerprintOfBuild(): string {
  const folder = packageFile('dist');
  const files = readdirSync(folder).filter((name) => name.endsWith('.js') && !name.endsWith('.text.js'));
  const code = files.sort().map((name) => readFileSync(join(folder, name), 'utf8').replace(INCIDENTAL, ''));
  return digest(code.join('\0')).slice(0, 12);
}
