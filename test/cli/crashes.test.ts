import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { getMessages } from '../../src/memory.ts';
import { writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { agentlings, start } from '../support/cli.ts';
import { read } from '../support/files.ts';
import { setUp } from '../support/server.ts';

const tools = [writeNote, getTime];
const note = { name: 'write_note', args: { name: 'trip', text: 'boots' } };
const time = { name: 'get_time' };

/** A second write of a note leaves the first in notes/.old. */
const timesWritten = (home) =>
  existsSync(join(home, 'notes'))
    ? readdirSync(join(home, 'notes'), { recursive: true }).filter((name) =>
        name.endsWith('trip.md'),
      ).length
    : 0;

test('six runs at once on one db.json lose nothing', async () => {
  const { server, home, options } = await setUp();
  server.always(({ messages }) =>
    messages.at(-1).role === 'user' ? { calls: [time], delayMs: 20 } : 'Done.',
  );

  const runs = await Promise.all(
    [0, 1, 2, 3, 4, 5].map((n) =>
      agentlings(['chat', '--thread', `t${n % 2}`, `Run ${n}`], options),
    ),
  );
  const { messages } = JSON.parse(read(home, 'db.json'));

  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0, 0]);
  for (const name of ['t0', 't1']) {
    const roles = messages
      .filter(({ thread }) => thread === name)
      .map(({ role }) => `${role} `);
    expect(roles.join('')).toBe('user assistant tool assistant '.repeat(3));
  }
});

test('two approvals at once run the tool once', async () => {
  const { server, home, options } = await setUp();
  server.play({ calls: [note] });
  server.always({ text: 'Saved.', delayMs: 50 });
  await runAgent({ userMessage: 'Note it', tools });

  const runs = await Promise.all(
    [1, 2].map(() => agentlings(['chat', '--approve'], options)),
  );

  expect(runs.map(({ stdout }) => stdout)).toContain('Saved.\n');
  expect(timesWritten(home)).toBe(1);
  expect(server.requests).toHaveLength(2);
});

// A point is a number of saves that have happened, and a little more time.
const points = await fc.sample(
  fc.record({
    saves: fc.integer({ min: 0, max: 6 }),
    ms: fc.integer({ min: 0, max: 8 }),
  }),
  { seed: 16, numRuns: 12 },
);

test.each(
  points.map((point, i) => ({
    ...point,
    signal: i % 3 ? 'SIGKILL' : 'SIGINT',
  })),
)(
  '$signal $ms ms after save $saves loses nothing and repeats nothing',
  async ({ saves, ms, signal }) => {
    const { server, home, options } = await setUp();
    server.play({ calls: [note] });
    await runAgent({ userMessage: 'Note it', tools });

    // The run cannot end by itself, so the signal always finds it alive.
    server.play({ calls: [time, time] }, { calls: [time] });
    server.always({ hang: true });
    const { child, output, done } = start(['chat', '--approve'], options);

    let before = await getMessages();
    while (before.length < 2 + saves || !output.stderr) {
      await sleep(1);
      before = await getMessages();
    }
    await sleep(ms);
    child.kill(signal);
    const { stdout, stderr } = await done;

    expect(stdout).toBe('');
    expect(stderr).not.toMatch(/^\s+at /m);

    server.reset();
    server.always('Still here.');
    const pending = waitingIn(await getMessages(), tools);
    const decisions = Object.fromEntries(pending.map(({ id }) => [id, true]));
    const next = saves % 2 ? { userMessage: 'Hello?' } : { decisions };

    expect(await runAgent({ ...next, tools })).toEqual({
      status: 'done',
      text: 'Still here.',
    });
    expect(await getMessages()).toEqual(expect.arrayContaining(before));
    expect(timesWritten(home)).toBeLessThanOrEqual(1);

    const said = server.requests[0].body.messages.find(
      ({ role }) => role === 'tool',
    ).content;
    expect(said).toMatch(
      timesWritten(home)
        ? /^Saved|^Outcome unknown/
        : /^Outcome unknown|interrupted|stopped/,
    );
  },
);

test.skipIf(process.platform === 'win32')(
  'Ctrl-C ends the request, with status 130',
  async () => {
    const { server, options } = await setUp();
    server.play({ hang: true });
    const { child, done } = start(['chat', 'Hi'], options);

    await expect
      .poll(() => server.requests.length, { timeout: 60_000 })
      .toBe(1);
    child.kill('SIGINT');

    expect((await done).status).toBe(130);
    await expect.poll(() => server.requests[0].aborted).toBe(true);
  },
);
