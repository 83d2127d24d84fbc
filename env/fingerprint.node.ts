// Short digests by which two things of one name are told apart.
import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { InputError, messageOf } from './errors.ts';
import { readWithin } from './files.node.ts';

/** Room for an export of the largest network. */
const MAX_MODULE_BYTES = 2 ** 28;

export const digest = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex').slice(0, 32);

/** The files that a module imports by a relative path. A module that does not parse is refused when it is loaded. */
async function importsOf(file: string, source: string): Promise<string[]> {
  const { parse } = await import('es-module-lexer/js');
  try {
    return parse(source)[0]
      .flatMap((found) => ('specifier' in found && found.specifier?.startsWith('.') ? found.specifier : []))
      .map((specifier) => fileURLToPath(new URL(specifier, pathToFileURL(file))))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  } catch {
    return [];
  }
}

/**
 * A user's module and the files that it imports, and their fingerprint, which is the same wherever they lie. Line ends
 * and a byte-order mark do not count.
 */
export async function readModule(file: string): Promise<{ files: string[]; fingerprint: string }> {
  try {
    const files = new Set([realpathSync(file)]);
    const digests: string[] = [];
    for (const each of files) {
      const source = readWithin(each, MAX_MODULE_BYTES)
        .toString()
        .replace(/^\uFEFF|\r(?=\n)/g, '');
      digests.push(digest(source));
      for (const imported of await importsOf(each, source)) files.add(realpathSync(imported));
    }
    return { files: [...files], fingerprint: digest(digests.join()) };
  } catch (error) {
    throw new InputError(`The module ${file} cannot be read: ${messageOf(error)}.`);
  }
}

export const moduleFingerprint = async (file: string) => (await readModule(file)).fingerprint;
