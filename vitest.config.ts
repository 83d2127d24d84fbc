import { defineConfig } from 'vitest/config';
import { assemblyScript } from './models/value/build.node.ts';
import { filesAsText, yamlAsJson } from './rolldown.config.ts';

export default defineConfig({
  plugins: [assemblyScript, yamlAsJson, filesAsText],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/scratch.ts',
    // The default leaves a core free, which on two cores halves the speed.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
