// Compiles the kernel, for the build and for the tests.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { PAGES } from './memory.ts';

/**
 * The value kernel has a fixed layout. Any other starts with this many pages, which cost nothing until they are used:
 * growing detaches a buffer, and that slows every typed array of the thread by a tenth.
 */
const FIRST_PAGES = 1024;

async function compile(file: string): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  const isFixed = basename(dirname(dirname(file))) === 'value';
  const memory = isFixed
    ? ['--initialMemory', String(PAGES), '--maximumMemory', String(PAGES)]
    : ['--initialMemory', String(FIRST_PAGES)];
  const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--use', 'abort=', ...memory];
  let bytes = new Uint8Array();
  const { error, stderr } = await main([basename(file), '--baseDir', dirname(file), '-o', 'kernel.wasm', ...flags], {
    // The compiler adds the extension to an import itself.
    readFile: (name, folder) =>
      name.endsWith('.ts') ? readFileSync(`${folder}/${name}`, 'utf8').replaceAll(".ts';", "';") : null,
    writeFile(_name, content) {
      bytes = new Uint8Array(content as Uint8Array);
    },
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return bytes;
}

const compiled = new Map<string, Promise<Uint8Array>>();

/** Importing `FILE?wasm` gives the bytes of that AssemblyScript file's module. */
export const assemblyScript = {
  name: 'assemblyscript',
  async load(id: string) {
    const [file, query] = id.split('?');
    if (query !== 'wasm') return undefined;
    if (!compiled.has(file)) compiled.set(file, compile(file));
    return `export default ${JSON.stringify(Buffer.from(await (compiled.get(file) as Promise<Uint8Array>)).toString('base64'))}`;
  },
};
