import { fileURLToPath } from 'node:url';

// Both env/ and dist/ lie one level below the package, so the source and the build find the same files.
const ROOT = new URL('..', import.meta.url);

/** The path of a file that ships in the package. */
export const packageFile = (path: string) => fileURLToPath(new URL(path, ROOT));
