// Builds the page as one file that holds its script, worker, styles, fonts and weights, so that file:// will do.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { type BuildOptions, build, type Plugin, type RolldownOptions } from 'rolldown';
import { LAUNCH_SLOT, PAGE_HEADING } from './launch.ts';

const FONTS = [
  { family: 'Cinzel', name: 'cinzel', weights: [700] },
  { family: 'Source Sans 3', name: 'source-sans-3', weights: [400, 700] },
];
/** The bundled packages, whose licences must travel with the page. */
const CREDITED = [
  'preact',
  'comlink',
  'idb-keyval',
  'zod',
  'yaml',
  '@exodus/bytes',
  ...FONTS.map(({ name }) => `@fontsource/${name}`),
];
const ICON = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><path d='M16 1l13 7.5v15L16 31 3 23.5v-15z' fill='#2c3f63'/><path d='M10 23l6-15 6 15M12 18h8' fill='none' stroke='#f6c945' stroke-width='3'/></svg>`;

function styles(): string {
  const faces = FONTS.flatMap(({ family, name, weights }) =>
    weights.map((weight) => {
      const data = readFileSync(
        `node_modules/@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`,
        'base64',
      );
      return `@font-face{font-family:'${family}';font-weight:${weight};src:url(data:font/woff2;base64,${data})}`;
    }),
  );
  const sheets = readdirSync('web/styles')
    .sort()
    .map((name) => readFileSync(`web/styles/${name}`, 'utf8'));
  return [...faces, ...sheets].join('\n');
}

export function licenceOf(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^LICEN[CS]E/.test(each));
  return `${name}\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
}

function html(page: string, worker: string): string {
  const script = page.replaceAll('</script', '<\\/script');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; font-src data:; img-src data:`;
  return `${PAGE_HEADING}
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>acies</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${styles()}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<div id="app"></div>
${LAUNCH_SLOT}{}</script>
<script type="text/plain" id="worker">${Buffer.from(worker).toString('base64')}</script>
<script type="text/plain" id="general">${readFileSync('models/general.safetensors', 'base64')}</script>
<script type="text/plain" id="consul">${readFileSync('models/consul.safetensors', 'base64')}</script>
<script>${script}</script>
<script type="text/plain" id="licences">
${CREDITED.map(licenceOf).join('\n')}</script>
</html>
`;
}

export function pageBuild(plugins: Plugin[], optimization: RolldownOptions['optimization']): RolldownOptions {
  const shared = {
    platform: 'browser',
    // What is left of these are imports on demand, which the page never comes to.
    external: [/\.(node|tfjs)\.ts$/],
    optimization,
    plugins,
    output: { dir: 'dist/web', format: 'iife', minify: true },
  } satisfies BuildOptions;
  const oneFile: Plugin = {
    name: 'one-file',
    async generateBundle(_options, bundle) {
      const [worker] = (await build({ ...shared, input: 'web/thinker/worker.ts', write: false })).output;
      const { code } = bundle['main.js'] as typeof worker;
      delete bundle['main.js'];
      this.emitFile({ type: 'asset', fileName: 'index.html', source: html(code, worker.code) });
    },
  };
  return { ...shared, input: 'web/main.tsx', plugins: [...plugins, oneFile] };
}
