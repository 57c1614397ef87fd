import { expect, onTestFinished, test, vi } from 'vitest';
import { addRun } from '../../src/runs/changeRun.ts';
import { findRun } from '../../src/runs/runTable.ts';
import { start } from '../support/cli.ts';
import { services, until } from '../telegram/scene.ts';

function launch(args, options) {
  const app = start([...args, '--reference'], options);
  onTestFinished(() => void app.child.kill('SIGKILL'));

  return app;
}

test('three workers write one briefing, and send it once', async () => {
  // Half an hour ago, so that no second slot comes due during the test.
  const minute = (new Date().getUTCMinutes() + 30) % 60;
  const { server, texts, options } = await services({
    AGENT_DB: process.env.TEST_DB,
    AGENT_BRIEFING_CRON: `${minute} * * * *`,
    AGENT_BRIEFING_ZONE: 'UTC',
    AGENT_BRIEFING_CITY: 'Lima',
  });

  const workers = [1, 2, 3].map(() => launch(['worker'], options));
  const printed = () => workers.map(({ output }) => output.all).join('');

  await until(() => expect(printed().match(/Working on/g)).toHaveLength(3));
  await until(() => expect(printed()).toContain('Sent the briefing.'));

  for (const { child } of workers) child.kill('SIGTERM');
  for (const { done } of workers) expect((await done).status).toBe(0);

  const forecasts = server.others.filter(({ path }) => /forecast/.test(path));
  expect(texts()).toEqual([expect.stringContaining('Lima, Peru')]);
  expect(forecasts).toHaveLength(1);
});

test('a worker finds a run whose job was lost, and ends it before it stops', async () => {
  const { server, options } = await services({ AGENT_DB: process.env.TEST_DB });
  const { id } = await addRun('me', { thread: 'a', message: 'Hello' });
  const { child, output, done } = launch(['worker'], options);

  server.play(async () => {
    await until(() => expect(output.all).toContain('Working on'));
    child.kill('SIGINT');
    await until(() => expect(output.all).toContain('Finishing'));
    return 'Hi.';
  });

  expect((await done).status).toBe(130);
  expect((await findRun(id)).state).toEqual({ status: 'done', text: 'Hi.' });
});

test('a server with no worker beside it carries out runs and workflows', async () => {
  const { options } = await services({ AGENT_DB: process.env.TEST_DB });
  const { output } = launch(['serve', '--port', '0'], options);
  const url = await vi.waitUntil(
    () => /http:\S+/.exec(output.all)?.[0],
    60_000,
  );

  for (const request of [
    { message: 'What is the weather in Oslo?' },
    { workflow: 'briefing', input: {} },
  ]) {
    const reply = await fetch(`${url}/api/runs`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(request),
    });
    const { id } = await reply.json();

    const events = await (await fetch(`${url}/api/runs/${id}/events`)).text();
    expect(events).toContain('"type":"status","status":"done"');
  }
});
