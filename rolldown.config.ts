import { chmodSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'rolldown';
import { parse } from 'yaml';
import { assemblyScript } from './models/value/build.node.ts';
import manifest from './package.json' with { type: 'json' };
import { closeChunks } from './scripts/close-chunks.ts';
import { licenceOf, pageBuild } from './web/build.ts';

/** Built-in battles are written as YAML and shipped as JSON, so that loading one needs no parser. */
export const yamlAsJson = {
  name: 'yaml-as-json',
  load: (id: string) =>
    id.endsWith('.yaml') ? `export default ${JSON.stringify(parse(readFileSync(id, 'utf8')))}` : undefined,
};

/** Shipped weights and texts become modules, so that they go wherever a user's bundler takes the code. */
export const filesAsText = {
  name: 'files-as-text',
  load(id: string) {
    const [path, query] = id.split('?');
    const encoding = /\.(safetensors|woff2)$/.test(path) ? 'base64' : query === 'text' && 'utf8';
    return encoding ? `export default ${JSON.stringify(readFileSync(path, encoding))}` : undefined;
  },
};

const executableBin: Plugin = { name: 'executable-bin', writeBundle: () => chmodSync('dist/acies.js', 0o755) };

/** The packages whose code goes into dist/. The first two are installed as well, for plug-ins and for browsers. */
const BUNDLED = [
  'yaml',
  'zod',
  'fastify-type-provider-zod',
  '@fastify/error',
  '@exodus/bytes',
  '@fontsource/source-sans-3',
];
const INSTALLED = Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name));

const installedAs = (id: string) => INSTALLED.find((name) => id === name || id.startsWith(`${name}/`));
const isEsm = (name: string) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).type === 'module';

/**
 * What stays out of dist/. A CommonJS package is required where it is installed, out of sight of a user's bundler: it
 * would lose the files beside it there, and in an ESM bundle `require` itself.
 */
const outside: Plugin = {
  name: 'outside',
  resolveId(id, importer) {
    if (id.endsWith('.text.js')) return { id: `./${basename(id)}`, external: true };
    if (id === 'zod' && importer?.endsWith('plugins.node.ts')) return { id, external: true };
    const name = installedAs(id);
    if (name) return isEsm(name) ? { id, external: true } : `\0installed/${id}.cjs`;
  },
  load(id) {
    const [, name] = /^\0installed\/(.*)\.cjs$/.exec(id) ?? [];
    const finder = JSON.stringify(resolve('env/package.node.ts'));
    return name && `module.exports = require(${finder}).requireInstalled('${name}');`;
  },
};

const credits: Plugin = {
  name: 'credits',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'licences.txt', source: BUNDLED.map(licenceOf).join('\n') });
  },
};

const library = defineConfig({
  input: {
    acies: 'scripts/acies.ts',
    env: 'env/index.ts',
    scenarios: 'scenarios/index.ts',
    models: 'models/index.ts',
    agents: 'agents/index.ts',
    training: 'training/index.ts',
    worker: 'training/worker.ts',
    guarded: 'evaluation/referee/guarded.ts',
    thinker: 'scripts/serve/thinker.ts',
  },
  platform: 'node',
  // The build of yaml for browsers is ESM, and unlike the other it does not read process.env at every token.
  resolve: { alias: { yaml: resolve('node_modules/yaml/browser/index.js') } },
  plugins: [outside, assemblyScript, yamlAsJson, filesAsText, closeChunks, executableBin, credits],
  // V8 does not fold constants across modules, and the engine's layout is made of them.
  optimization: { inlineConst: { mode: 'all', pass: 8 } },
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunk-[name].js',
    comments: { jsdoc: false },
    // Each file that a command loads costs a millisecond or so. A group takes along all that it imports.
    codeSplitting: {
      groups: [
        { name: 'errors', test: /env.(errors|text)\.ts$/, priority: 3 },
        { name: 'engine', test: /env.(battle|game).[\w-]+\.ts$/, priority: 2 },
        { name: 'battles', test: /scenarios.(set|file.problems)\.ts$/, priority: 1 },
      ],
    },
  },
});

const withoutNodeExports: Plugin = {
  name: 'without-node-exports',
  transform: (code, id) =>
    id.endsWith('index.ts') ? code.replace(/^export [^;]* from '.*\.node\.ts';$/gm, '') : undefined,
};

/** What a front end's bundler gets: the same entries, less what they take from `*.node.ts` files. */
const browserLibrary = defineConfig({
  input: Object.fromEntries(['env', 'scenarios', 'models', 'agents'].map((name) => [name, `${name}/index.ts`])),
  platform: 'browser',
  external: ['yaml', 'zod'],
  plugins: [assemblyScript, yamlAsJson, withoutNodeExports],
  optimization: library.optimization,
  output: { dir: 'dist/browser', chunkFileNames: 'chunk-[name].js', comments: { jsdoc: false } },
});

/** zod's sixty other languages would be a quarter of an export. */
const englishOnly: Plugin = {
  name: 'english-only',
  load: (id) => (/zod.v4.locales.index\.js$/.test(id) ? "export { default as en } from './en.js';" : undefined),
};

const LICENCES = `/* acies\n${[readFileSync('LICENSE', 'utf8'), ...['yaml', 'zod', '@exodus/bytes'].map(licenceOf)].join('\n')}*/`;

const asText: Plugin = {
  name: 'as-text',
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === 'chunk') file.code = `export default ${JSON.stringify(file.code)};\n`;
  },
};

/** The script inside an exported opponent, without plug-ins and with them. */
const opponentRuntimes = ['runtime', 'runtime-plugins'].map((name) =>
  defineConfig({
    input: `agents/export/${name}.ts`,
    platform: 'browser',
    plugins: [assemblyScript, yamlAsJson, englishOnly, asText],
    optimization: library.optimization,
    output: {
      file: `dist/opponent-${name}.text.js`,
      format: 'iife',
      name: 'runtime',
      minify: true,
      codeSplitting: false,
      postFooter: LICENCES,
    },
  }),
);

const page = pageBuild([assemblyScript, yamlAsJson, withoutNodeExports, englishOnly], library.optimization);

export default [library, browserLibrary, ...opponentRuntimes, page];
