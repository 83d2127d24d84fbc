import type * as Rolldown from 'rolldown';
import { InputError, messageOf } from '../../env/errors.ts';
import { importInstalled } from '../../env/package.node.ts';

const ENTRY = 'acies:plugins';

/** A plug-in must get the very engine that plays, and the zod that it checks parameters with. */
const PROVIDED = new Map([
  ['acies/env', 'module.exports = runtime.library;'],
  ['zod', 'module.exports = runtime.library.z;'],
]);

function virtualModules(sources: Map<string, string>): Rolldown.Plugin {
  return {
    name: 'virtual-modules',
    resolveId: (id) => (sources.has(id) ? `\0${id}` : undefined),
    load: (id) => (id.startsWith('\0') ? sources.get(id.slice(1)) : undefined),
  };
}

/** A statement that gives each file's rules to the `runtime` of an export or of the page. */
export async function bundlePlugins(files: string[]): Promise<string> {
  const entry = files.map(
    (file, at) => `import rules${at} from ${JSON.stringify(file)}; await runtime.addPlugin(rules${at});`,
  );
  // It has a native part, which no bundle of a user's can hold.
  const { rolldown }: typeof Rolldown = await importInstalled('rolldown').catch((error) => {
    if (error.code !== 'MODULE_NOT_FOUND') throw error;
    throw new InputError(
      'An export with plug-ins needs rolldown, which comes with the npm package but not with the wheel.',
    );
  });
  const bundle = await rolldown({
    input: ENTRY,
    platform: 'browser',
    plugins: [virtualModules(new Map([...PROVIDED, [ENTRY, entry.join('\n')]]))],
    logLevel: 'silent',
  });
  try {
    const [{ code, imports, dynamicImports }] = (await bundle.generate({ minify: true, codeSplitting: false })).output;
    const [missing] = [...imports, ...dynamicImports];
    if (missing) throw new Error(`it imports "${missing}", which a browser does not have`);
    return `await (async () => {\n${code}\n})();`;
  } catch (error) {
    throw new InputError(`A plug-in cannot be bundled for a browser: ${messageOf(error)}.`);
  } finally {
    await bundle.close();
  }
}
