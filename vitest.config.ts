import { defineConfig } from 'vitest/config';
import { assemblyScript } from './models/value/build.node.ts';
import { filesAsText, yamlAsJson } from './rolldown.config.ts';

/** Many short files that register nothing. Sharing one copy of the engine saves loading and compiling it for each. */
const ENGINE = ['test/{env,guest,pinned,agents/scripted}/**/*.test.ts'];
const REGISTERING = [
  'test/env/{write,game/look-ahead,rules/symmetry,observations/conformance}.test.ts',
  'test/agents/scripted/play.test.ts',
];

export default defineConfig({
  plugins: [assemblyScript, yamlAsJson, filesAsText],
  test: {
    projects: [
      { extends: true, test: { name: 'engine', include: ENGINE, exclude: REGISTERING, isolate: false } },
      { extends: true, test: { name: 'registering', include: REGISTERING } },
      { extends: true, test: { name: 'rest', include: ['test/**/*.test.ts'], exclude: ENGINE } },
    ],
    globalSetup: 'test/support/scratch.ts',
    // The default leaves a core free, which on two cores halves the speed.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
