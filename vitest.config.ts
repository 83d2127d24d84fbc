import { defineConfig } from 'vitest/config';
import { assemblyScript } from './models/value/build.node.ts';
import { filesAsText, yamlAsJson } from './rolldown.config.ts';
import { compiledSource } from './test/support/modules.ts';

/** Many short files that register nothing. Sharing one copy of the engine saves loading and compiling it for each. */
const ENGINE = ['test/{env,guest,pinned,agents/scripted}/**/*.test.ts'];
const REGISTERING = [
  'test/env/{write,game/look-ahead,observations/conformance}.test.ts',
  'test/agents/scripted/play.test.ts',
];
/** Only vitest's own loader can replace a module or load it afresh. */
const MOCKING = ['test/env/{rules/symmetry,base/odds-order}.test.ts', 'test/training/many-cores.test.ts'];

// A project that extended the root would run its global set-up again.
const project = (test: object, plugins: object[] = [compiledSource]) => ({
  plugins: [...plugins, assemblyScript, yamlAsJson, filesAsText],
  test: { server: { deps: { external: [/\.modules/] } }, testTimeout: 120_000, hookTimeout: 120_000, ...test },
});

export default defineConfig({
  test: {
    projects: [
      project({ name: 'engine', include: ENGINE, exclude: [...REGISTERING, ...MOCKING], isolate: false }),
      project({ name: 'registering', include: REGISTERING }),
      project({ name: 'rest', include: ['test/**/*.test.ts'], exclude: [...ENGINE, ...MOCKING] }),
      project({ name: 'mocking', include: MOCKING }, []),
    ],
    globalSetup: ['test/support/scratch.ts', 'test/support/modules.ts'],
    // The default leaves a core free, which on two cores halves the speed.
    maxWorkers: '100%',
  },
});
