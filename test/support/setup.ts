// No test may see the keys, the data or the workspace of whoever runs it.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const personal = /^(AGENT|OPENAI|OTEL|TELEGRAM)_|_API_KEY$|_BASE_URL$|_COLOR$/;
for (const name of Object.keys(process.env)) {
  if (personal.test(name)) delete process.env[name];
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'agentlings-test-')));
process.env.TEST_SCRATCH = scratch;
process.env.AGENT_HOME = join(scratch, 'home');
process.env.AGENT_WORKSPACE = join(scratch, 'no-workspace');

afterAll(() =>
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }),
);
