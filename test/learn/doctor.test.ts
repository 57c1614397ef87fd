import { expect, test } from 'vitest';
import { unknownModel } from '../../course/practice/faults.ts';
import { agentlings } from '../support/cli.ts';
import { tempFolder, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';

test('a fresh set-up is well', async () => {
  const { status, stdout } = await agentlings(['learn', 'doctor'], {
    home: tempFolder(),
  });

  expect(stdout).toMatch(
    /not a language model.*makes a tool call[\s\S]*All is well/,
  );
  expect(status).toBe(0);
});

test('each problem comes with its fix, and nothing private is shown', async () => {
  const { server, home, options } = await setUp();
  server.always(({ model }) =>
    model === 'chatty' ? 'It is sunny.' : unknownModel,
  );
  write(home, 'db.json', '{"messages": [my diary]}');
  write(
    home,
    '.env',
    'AGENT_MODEL=chatty,gone\nsk-pasted-on-its-own\nGROQ_KEY=abc\nOPENAI_API_KEY=sk-another-key-1\n',
  );

  const { status, all } = await agentlings(['learn', 'doctor'], options);

  expect(status).toBe(1);
  expect(all).toMatch(/Line 2 is not a setting\.\s+Write NAME=value/);
  expect(all).toMatch(/GROQ_KEY is not read\.\s+Rename it to GROQ_API_KEY/);
  expect(all).toMatch(/OPENAI_API_KEY is also set in your shell/);
  expect(all).toMatch(/db\.json.*left untouched/);
  expect(all).toMatch(
    /chatty answers, but it did not call the tool\.\s+Choose/,
  );
  expect(all).toMatch(/gone failed\.\s+.*AGENT_MODEL/);
  expect(all).not.toMatch(/sk-|diary/);
});
