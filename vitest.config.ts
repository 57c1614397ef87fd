import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/support/slowFirst.ts';

const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ['test/support/setup.ts'],
};

/** The tests in test/NAME/, which need more than Node. */
function suite(name: string, options: object = shared) {
  return { test: { name, include: [`test/${name}/**/*.test.ts`], ...options } };
}

const suites = [
  suite('terminal'),
  suite('package'),
  suite('browser', {
    ...shared,
    include: ['test/browser/*.test.ts', 'test/course/transcripts.test.ts'],
    env: { TEST_BROWSER: '1' },
  }),
  suite('postgres', {
    ...shared,
    include: [
      'test/postgres/*.test.ts',
      'test/store/contract.test.ts',
      'test/context/{recall,summary,workingMemory}.test.ts',
      'test/tracing/{spans,command}.test.ts',
      'test/workflow/stored.test.ts',
      'test/server/runs.test.ts',
      'test/telegram/briefing.test.ts',
    ],
    setupFiles: [...shared.setupFiles, 'test/postgres/setup.ts'],
    env: { TEST_ON_POSTGRES: '1' },
    // Some of them restart the server.
    fileParallelism: false,
  }),
  // No setup file: these tests use the model that your settings choose.
  suite('live', { testTimeout: 600_000 }),
];

const nodeOnly = {
  ...shared,
  name: 'node',
  include: ['test/**/*.test.ts'],
  exclude: suites.map(({ test }) => `test/${test.name}/**`),
  env: {
    // These tests stay on this machine, and every process would read them.
    NODE_EXTRA_CA_CERTS: '',
    // esbuild and tsc are Go, and spend much of a short life on their garbage.
    GOGC: '1000',
    GOMEMLIMIT: '1GiB',
  },
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    projects: [{ test: nodeOnly }, ...suites],
  },
});
