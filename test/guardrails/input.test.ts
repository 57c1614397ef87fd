import { expect, test } from 'vitest';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { readContext, withInstructions } from '../../src/guardrails/context.ts';
import { withInputProcessors } from '../../src/guardrails/input.ts';
import { withOutputProcessors } from '../../src/guardrails/output.ts';
import { withSecretsMasked } from '../../src/guardrails/secrets.ts';
import { withTripwires } from '../../src/guardrails/tripwires.ts';
import { act, scene, serve } from './scene.ts';

const server = await serve();

test('processors run in order, and what one removes is gone for good', async () => {
  const { options, saved } = scene();
  const seen = [];
  server.play('Fine.');

  await withInputProcessors(runAgent, [
    async (text) => text.replace('private', 'a'),
    (text, { userMessage }) => {
      seen.push(text, userMessage);
      return `${text}b`;
    },
  ])({ ...options, userMessage: 'private' });

  expect(seen).toEqual(['a', 'a']);
  expect((await saved())[0].content).toBe('ab');
  expect(JSON.stringify(server.requests)).not.toContain('private');
});

test.each([
  ['says stop', () => ({ stop: 'No.' }), 'No.'],
  ['fails', () => Promise.reject(new Error('down')), 'A guard failed: down'],
  ['removes everything', () => ' ', 'The message was left empty.'],
  ['forgets to return', () => undefined, 'The message was left empty.'],
])('a processor that %s ends the turn', async (_, processor, reason) => {
  const { options, saved } = scene();
  const seen = [];

  const result = await withInputProcessors(runAgent, [
    processor,
    (text) => seen.push(text),
  ])({ ...options, userMessage: 'Hi' });

  expect(result).toEqual({ status: 'stopped', reason });
  expect([seen, server.requests, await saved()]).toEqual([[], [], []]);
});

test.each([withInputProcessors, withTripwires])(
  '%o refuses an oversized message before any guard reads it',
  async (wrap) => {
    const seen = [];
    const agent = wrap(runAgent, [(text) => seen.push(text)]);
    const userMessage = 'x'.repeat(100_001);

    await expect(agent({ tools: [], userMessage })).rejects.toThrow('limit');
    expect(seen).toEqual([]);
  },
);

test.each([withInputProcessors, withTripwires])(
  '%o can be interrupted while a guard hangs',
  async (wrap) => {
    const { options, saved } = scene();
    const controller = new AbortController();
    server.always('Hello.');

    const run = wrap(runAgent, [() => new Promise(() => {})])({
      ...options,
      userMessage: 'Hi',
      signal: controller.signal,
    });
    controller.abort();

    expect(await run).toEqual({ status: 'stopped', reason: 'Interrupted.' });
    expect(await saved()).toEqual([]);
  },
);

test('the context reaches processors, instructions and tools, but not the model', async () => {
  const Who = z.object({ name: z.string(), plan: z.string() });
  const nameIn = (context) => readContext(Who, context).name;
  const { options, saved } = scene({ run: (_, run) => nameIn(run.context) });
  server.play(act(), 'Done.');

  await withInputProcessors(
    withInstructions(runAgent, async (context) => `Serve ${nameIn(context)}.`),
    [(text, { context }) => `${nameIn(context)}: ${text}`],
  )({ ...options, userMessage: 'Go', context: { name: 'Ada', plan: 'gold' } });

  const log = await saved();
  expect([log[0].content, log[2].content]).toEqual(['Ada: Go', 'Ada']);
  expect(server.requests[0].body.messages[0].content).toBe('Serve Ada.');
  expect(JSON.stringify(server.requests)).not.toContain('gold');
});

test('a context of the wrong shape is refused, naming the field', () => {
  const Who = z.object({ name: z.string() });

  expect(() => readContext(Who, undefined)).toThrow(/context.*at name/s);
});

test('a paused run resumes through every wrapper, and is not checked again', async () => {
  const { options, ran } = scene({ needsApproval: true });
  const checked = [];
  const check = (text) => checked.push(text) && text;
  server.play(act(), 'The key is open-sesame.');

  let agent = withInstructions(runAgent, () => 'Be brief.');
  agent = withOutputProcessors(withTripwires(agent, [check]), []);
  agent = withInputProcessors(agent, [check]);
  agent = withSecretsMasked(agent, ['open-sesame']);

  const { pending } = await agent({ ...options, userMessage: 'Go' });
  const decisions = { [pending[0].id]: true };
  const result = await agent({ ...options, decisions });

  expect(result).toEqual({ status: 'done', text: 'The key is [secret].' });
  expect([checked, ran]).toEqual([['Go', 'Go'], [{ text: 'x' }]]);
  expect(server.requests[1].body.messages[0].content).toBe('Be brief.');
});
