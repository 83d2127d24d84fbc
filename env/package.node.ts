// Finds the package on disk. A bundler moves this code into a program of the user's, so its own place may say nothing.
import { realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { InputError } from './errors.ts';

// Not imported, because webpack replaces an imported `createRequire` with a lookup of its own.
const { createRequire } = process.getBuiltinModule('node:module');

/**
 * Where to look from. A CommonJS bundle has only `__filename`, and webpack puts in the `import.meta.url` that the file
 * had when it was bundled.
 */
const PLACES = [
  () => import.meta.url,
  () => __filename,
  () => realpathSync(process.argv[1]),
  () => resolve('index.js'),
];

function findManifest(): string | undefined {
  for (const place of PLACES) {
    try {
      const load = createRequire(place());
      const file = load.resolve(`${manifest.name}/package.json`);
      if (load(file).version === manifest.version) return file;
    } catch {
      // There is no such place, or the package is not installed within its reach.
    }
  }
}

const MANIFEST = findManifest();

/** Undefined in a bundle that was taken away from its `node_modules`. */
export const PACKAGE_FOLDER = MANIFEST && dirname(MANIFEST);

/** The path of a file that ships in the package. */
export function packageFile(path: string): string {
  if (PACKAGE_FOLDER) return join(PACKAGE_FOLDER, path);
  throw new InputError(
    `acies ${manifest.version} must be installed beside this bundle: its threads, TensorFlow.js and its bundler for plug-ins load from their own files.`,
  );
}

/** A dependency as it is installed. The build loads every CommonJS dependency through this. */
export function requireInstalled(name: string): unknown {
  return createRequire(packageFile('package.json'))(name);
}

/** Imports a file while the program runs. A bundler leaves it alone. */
export function importFile(file: string) {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ pathToFileURL(file).href);
}

/** The path of an installed dependency, or of a file in one. */
export function installedFile(name: string): string {
  return createRequire(packageFile('package.json')).resolve(name);
}

/** The same as `requireInstalled`, for an ES module. */
export async function importInstalled(name: string) {
  return importFile(installedFile(name));
}
