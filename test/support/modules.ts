// Vitest turns each use of an import into a getter's call, which makes the engine several times slower. So the library's source is
// compiled file by file before a run, and the tests' imports of it are led to those files, which Node loads itself.
import { readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { build } from 'rolldown';
import { assemblyScript } from '../../models/value/build.node.ts';
import { filesAsText, yamlAsJson } from '../../rolldown.config.ts';

const ROOT = resolve(import.meta.dirname, '../..');
export const MODULES = join(ROOT, '.modules');
const FOLDERS = ['env', 'scenarios', 'models', 'agents', 'guest', 'workers', 'evaluation', 'training'];

const SOURCES = new Set(
  FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  ).filter((file) => file.endsWith('.ts') && !/\.d\.ts$|kernel(\.ts$|[/\\])/.test(file)),
);

export const compiledSource = {
  name: 'compiled-source',
  enforce: 'pre',
  resolveId(id, importer) {
    const file = importer && id.startsWith('.') && resolve(dirname(importer), id);
    if (SOURCES.has(file)) return join(MODULES, relative(ROOT, file)).replace(/\.ts$/, '.js');
  },
};

/** The scripts of an export are the build's. */
const inPlace = {
  name: 'in-place',
  resolveId: (id, importer) =>
    id.endsWith('.text.js') ? { id: resolve(dirname(importer), id), external: true } : undefined,
};

export default async function setup() {
  await build({
    input: [...SOURCES],
    platform: 'node',
    external: (id) => !(id.startsWith('.') || id.startsWith('\0') || isAbsolute(id)),
    makeAbsoluteExternalsRelative: false,
    plugins: [assemblyScript, yamlAsJson, filesAsText, inPlace],
    treeshake: false,
    logLevel: 'silent',
    output: { dir: MODULES, preserveModules: true, preserveModulesRoot: ROOT, sourcemap: true },
  });
}
