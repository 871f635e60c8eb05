import { defineConfig } from 'vitest/config';
import { SkipReporter } from './tests/support/skip-reporter.ts';

// Generous limits: they exist to end a hang, not to measure speed.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  test: {
    reporters: ['default', new SkipReporter()],
    projects: [
      { test: { name: 'structure', include: ['tests/structure/**/*.test.ts'], ...limits } },
      {
        extends: true,
        test: { name: 'web', include: ['tests/web/**/*.test.{ts,tsx}'], ...limits },
      },
      { extends: true, test: { name: 'cli', include: ['tests/cli/**/*.test.ts'], ...limits } },
      {
        extends: true,
        test: { name: 'package', include: ['tests/package/**/*.test.ts'], ...limits },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.ts'],
          globalSetup: 'tests/browser/support/build-site.ts',
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          expect: { poll: { timeout: 30_000 } },
          ...limits,
        },
      },
    ],
  },
});
