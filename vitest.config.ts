import { defineConfig } from 'vitest/config';

const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ['test/support/setup.ts'],
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...shared,
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/terminal/**', 'test/live/**'],
        },
      },
      {
        test: {
          ...shared,
          name: 'terminal',
          include: ['test/terminal/**/*.test.ts'],
        },
      },
      {
        test: {
          ...shared,
          name: 'browser',
          include: [
            'test/browser/*.test.ts',
            'test/course/transcripts.test.ts',
          ],
          env: { TEST_BROWSER: '1' },
        },
      },
      {
        // No setup file: these tests use the model that your settings choose.
        test: {
          name: 'live',
          include: ['test/live/**/*.test.ts'],
          testTimeout: 600_000,
        },
      },
    ],
  },
});
