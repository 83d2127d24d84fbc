import { defineConfig } from 'vitest/config';
import { yamlAsJson } from './rolldown.config.ts';

export default defineConfig({
  plugins: [yamlAsJson],
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
