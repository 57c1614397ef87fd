import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { fakeTool } from '../../course/check/props.ts';
import { wrongKey } from '../../course/practice/faults.ts';
import { runAgent } from '../../src/agent.ts';
import { waitingIn } from '../../src/approval.ts';
import { mainThread } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { deleteOldRuns } from '../../src/runs/changeRun.ts';
import { openRuns } from '../../src/runs/runTable.ts';
import { forget } from '../../src/store/forget.ts';
import { ask } from '../../src/workflow/ask.ts';
import { resumeRun } from '../../src/workflow/runs.ts';
import { step } from '../../src/workflow/step.ts';
import { workflow } from '../../src/workflow/workflow.ts';
import { engineWith, held, serve } from './client.ts';

const paying = () => fakeTool('pay', () => 'Paid.', { needsApproval: true });
const pay = { calls: [{ name: 'pay' }] };
const numbers = (events) => events.map(({ number }) => number);

test('a run is accepted before the model has answered', async () => {
  const { model, post, events, get } = await serve();
  const reply = held('Hello.');
  model.play(reply.step);

  const { status, body } = await post('/runs', { message: 'Hi' });
  expect([status, body.status]).toEqual([202, 'queued']);
  reply.release();

  expect((await events(body.id)).map((it) => it.status ?? it.type)).toEqual([
    'queued',
    'running',
    'text',
    'model',
    'reply',
    'done',
  ]);
  expect(await get('/runs?thread=web')).toMatchObject([
    { id: body.id, message: 'Hi', status: 'done', text: 'Hello.' },
  ]);
  expect(await get('/threads')).toEqual([{ name: 'web', size: 2 }]);
});

test('a client that hangs up at each event gets every one, once', async () => {
  const { model, start, events, url } = await serve(
    engineWith([fakeTool('look')]),
  );
  model.play({ calls: [{ name: 'look' }], delayMs: 60 }, 'Seen.');
  const id = await start({ message: 'Look' });

  const seen = [];
  while (seen.at(-1)?.status !== 'done') {
    seen.push(...(await events(id, { after: seen.length, isLast: Boolean })));
  }

  expect(seen).toEqual(await events(id));
  expect(numbers(seen)).toEqual(seen.map((_, index) => index + 1));

  const headers = { 'last-event-id': String(seen.length) };
  const more = await fetch(`${url}/api/runs/${id}/events`, { headers });
  expect(more.status).toBe(204);
});

test('text arrives before the reply ends, and not as a row a piece', async () => {
  const rest = held();
  const { start, events } = await serve({
    async respond({ onEvent }) {
      for (let n = 0; n < 1000; n++) onEvent({ type: 'text', text: 'a' });
      await rest.step();
      return { status: 'done', text: '' };
    },
  });
  const id = await start({ message: 'Talk' });

  const seen = await events(id, { isLast: ({ type }) => type === 'text' });
  rest.release();
  expect(seen.at(-1).text).toBe('a'.repeat(1000));
});

test('of two approvals at once, one is refused and the tool runs once', async () => {
  const tool = paying();
  const { model, start, settled, post } = await serve(engineWith([tool]));
  model.play(pay, 'Done.');

  const id = await start({ message: 'Pay' });
  const { pending, number } = await settled(id);
  const approve = () => post(`/runs/${id}/approve`, { id: pending[0].id });

  const replies = await Promise.all([approve(), approve()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 409]);
  expect((await settled(id, number)).text).toBe('Done.');
  expect(tool.runs).toHaveLength(1);
});

test('a run goes on once each of its calls is decided', async () => {
  const tool = paying();
  const { model, start, settled, steer, post } = await serve(
    engineWith([tool]),
  );
  const calls = ['Oslo', 'Lima'].map((city) => ({
    name: 'pay',
    args: { city },
  }));
  model.play({ calls }, 'One paid.');

  const id = await start({ message: 'Pay' });
  const [oslo, lima] = (await settled(id)).pending;

  const answer = { id: oslo.id, answer: 'yes' };
  expect((await post(`/runs/${id}/answer`, answer)).status).toBe(409);
  expect((await steer(id, 'deny', { id: oslo.id })).pending).toEqual([lima]);
  expect((await steer(id, 'approve', { id: lima.id })).status).toBe('done');
  expect(tool.runs).toEqual([{ city: 'Lima' }]);
});

test('runs on one thread go in the order accepted, past a failure', async () => {
  const { model, start, settled, said, post } = await serve();
  const first = held('A');
  model.play(first.step, wrongKey, 'D');

  const ids = [];
  for (const message of 'abcd') ids.push(await start({ message }));
  expect((await post(`/runs/${ids[2]}/cancel`)).body.status).toBe('cancelled');
  first.release();

  const ends = await Promise.all(ids.map((id) => settled(id)));
  expect(ends.map(({ status }) => status).join()).toBe(
    'done,failed,cancelled,done',
  );
  expect(await said()).toEqual(['a', 'A', 'd', 'D']);
  expect((await post(`/runs/${ids[1]}/resume`)).status).toBe(409);
});

test('a slow thread does not hold up another', async () => {
  const { model, start, settled } = await serve();
  const slow = held('Slow.');
  model.play(slow.step, 'Quick.');

  await start({ message: 'a', thread: 'one' });
  await slow.arrived;
  const quick = await start({ message: 'b', thread: 'two' });

  expect((await settled(quick)).text).toBe('Quick.');
  slow.release();
});

test('a new message stops a paused run, and its call never runs', async () => {
  const tool = paying();
  const { model, start, settled, post, get } = await serve(engineWith([tool]));
  model.play(pay, 'Fine.');

  const old = await start({ message: 'Pay' });
  const { pending } = await settled(old);
  await settled(await start({ message: 'Never mind' }));

  const late = await post(`/runs/${old}/approve`, { id: pending[0].id });
  expect(late.status).toBe(409);
  expect((await get(`/runs/${old}`)).status).toBe('stopped');
  expect(tool.runs).toEqual([]);
});

const web = () => openMemory({ ...mainThread, name: 'web' });

/** What `--approve` does: a yes to all that the thread is waiting for. */
async function approveInTerminal(tools) {
  const memory = web();
  const waiting = waitingIn(await memory.getMessages(), tools);
  const decisions = Object.fromEntries(waiting.map(({ id }) => [id, true]));

  await runAgent({ memory, tools, decisions });
}

test.each([undefined, 'Thanks'])(
  'a run that the terminal approved is settled, and takes no late no (then: %s)',
  async (userMessage) => {
    const tool = paying();
    const { model, start, settled, post } = await serve(engineWith([tool]));
    model.play(pay, 'Done.', 'Welcome.');

    const id = await start({ message: 'Pay' });
    const { pending, number } = await settled(id);
    await approveInTerminal([tool]);
    await runAgent({ memory: web(), tools: [tool], userMessage });

    const late = await post(`/runs/${id}/deny`, { id: pending[0].id });
    expect(late.status).toBe(409);
    expect((await settled(id, number)).text).toBe('Done.');
    expect(tool.runs).toHaveLength(1);
  },
);

test('a listener hears that the terminal approved, with no request to prompt it', async () => {
  const tool = paying();
  const { model, start, settled, url } = await serve(engineWith([tool]));
  model.play(pay, 'Done.');

  const id = await start({ message: 'Pay' });
  await settled(id);
  const signal = AbortSignal.timeout(30_000);
  const stream = await fetch(`${url}/api/runs/${id}/events`, { signal });
  await approveInTerminal([tool]);

  expect(await stream.text()).toMatch(/"Paid\.".*"status":"done"/s);
  expect([tool.runs.length, model.requests.length]).toEqual([1, 2]);
});

test('a run whose thread is in use elsewhere says so, and then goes on', async () => {
  const { model, start, events, settled } = await serve();
  model.play('Hello.');

  const elsewhere = held();
  const turn = web().takeTurn(elsewhere.step);
  await elsewhere.arrived;

  const id = await start({ message: 'Hi' });
  const [, notice] = await events(id, { isLast: ({ number }) => number === 2 });
  expect(notice.text).toContain('Another run is using this thread');

  elsewhere.release();
  await turn;
  expect((await settled(id)).text).toBe('Hello.');
});

test('the terminal cannot approve a call that was denied here', async () => {
  const tools = [
    paying(),
    fakeTool('ship', () => 'Sent.', { needsApproval: true }),
  ];
  const { model, start, settled, post } = await serve(engineWith(tools));
  model.play({ calls: [{ name: 'pay' }, { name: 'ship' }] }, 'Done.');

  const id = await start({ message: 'Pay and ship' });
  await post(`/runs/${id}/deny`, { id: (await settled(id)).pending[0].id });
  await approveInTerminal(tools);

  expect(tools.map(({ runs }) => runs.length)).toEqual([0, 1]);
});

test.each(['cancel', 'newer message'])(
  'after a %s, a call that was waiting is closed as not run',
  async (cause) => {
    const { model, start, settled, post, said } = await serve(
      engineWith([paying()]),
    );
    model.play(pay, wrongKey);

    const id = await start({ message: 'Pay' });
    await settled(id);

    if (cause === 'cancel') await post(`/runs/${id}/cancel`);
    else await settled(await start({ message: 'No' }));

    expect((await said()).slice(2)).toEqual([
      expect.stringMatching(/^Not run/),
    ]);
  },
);

test('a failed run resumes from what it had saved', async () => {
  const tool = fakeTool('look');
  const { model, start, settled, steer, said, post } = await serve(
    engineWith([tool]),
  );
  model.play(wrongKey, { calls: [{ name: 'look' }] }, wrongKey, 'Seen.');

  const id = await start({ message: 'Look' });
  expect((await settled(id)).status).toBe('failed');
  expect((await steer(id, 'resume')).status).toBe('failed');
  expect((await steer(id, 'resume')).text).toBe('Seen.');

  expect(await said()).toEqual(['Look', null, 'ok', 'Seen.']);
  expect((await post(`/runs/${id}/resume`)).status).toBe(409);
});

test('cancelling a run hangs up on the model', async () => {
  const { model, start, steer, post } = await serve();
  const reply = held('Too late.');
  model.play(reply.step);

  const id = await start({ message: 'Hi' });
  await reply.arrived;

  expect((await steer(id, 'cancel')).status).toBe('cancelled');
  expect((await post(`/runs/${id}/cancel`)).status).toBe(409);
});

test('a cancel tells apart the call that it cut off and those that never began', async () => {
  const stuck = held();
  const tools = [fakeTool('dig', stuck.step), fakeTool('look'), paying()];
  const { model, start, steer, said, events } = await serve(engineWith(tools));
  model.play({ calls: ['pay', 'dig', 'look'].map((name) => ({ name })) });

  const id = await start({ message: 'Go' });
  await stuck.arrived;
  await steer(id, 'cancel');

  const results = (await said()).slice(2);
  expect(results).toEqual([
    expect.stringContaining('interrupted dig'),
    expect.stringMatching(/^Not run/),
    expect.stringMatching(/^Not run/),
  ]);

  const told = (await events(id)).filter(({ type }) => type === 'result');
  expect(told.map(({ message }) => message.content)).toEqual(results);
});

test('cancelling a paused run leaves nothing to approve', async () => {
  const tool = paying();
  const { model, start, settled, steer } = await serve(engineWith([tool]));
  model.play(pay, 'I did not pay.');

  const id = await start({ message: 'Pay' });
  await settled(id);

  expect((await steer(id, 'cancel')).status).toBe('cancelled');
  expect((await steer(id, 'resume')).text).toBe('I did not pay.');
  expect(tool.runs).toEqual([]);
});

const locate = {
  name: 'locate',
  parameters: {
    type: 'object',
    properties: { digits: { type: 'integer' } },
    required: ['digits'],
  },
};

test('a client tool waits for its result, once its arguments fit', async () => {
  const { model, start, settled, steer, post } = await serve();
  model.play(
    { calls: [{ name: 'locate', args: { digits: 'two' } }] },
    { calls: [{ name: 'locate', args: { digits: 2 } }] },
    'You are in Oslo.',
  );

  const id = await start({ message: 'Where am I?', tools: [locate] });
  const [item] = (await settled(id)).pending;
  expect(item).toMatchObject({ tool: 'locate', args: { digits: 2 } });

  expect((await post(`/runs/${id}/approve`, { id: item.id })).status).toBe(409);
  await steer(id, 'answer', { id: item.id, answer: { lat: 59.91 } });

  const { messages, tools } = model.requests.at(-1).body;
  expect(messages.at(-1).content).toBe('{"lat":59.91}');
  expect(tools).toEqual([{ type: 'function', function: locate }]);
});

test("a client tool cannot take the name of one of the agent's", async () => {
  const { start, settled } = await serve(engineWith([fakeTool('locate')]));
  const id = await start({ message: 'Hi', tools: [locate] });

  expect((await settled(id)).reason).toContain('already a tool called locate');
});

const order = workflow({
  name: 'order',
  description: 'Orders food.',
  input: z.object({ guests: z.number() }),
  output: z.object({ count: z.number() }),
  steps: (start) =>
    start
      .next(
        step({
          name: 'dish',
          input: z.unknown(),
          output: z.string(),
          async run(_, { llm, context }) {
            const messages = [{ role: 'user', content: context.diet }];
            return (await llm({ messages })).message.content;
          },
        }),
      )
      .next(
        ask({
          name: 'count',
          input: z.string(),
          answer: z.object({ count: z.number() }),
          question: (dish) => `How many of ${dish}?`,
        }),
      ),
});

test('a workflow reports its steps, and asks until the answer fits', async () => {
  const { model, start, settled, steer, events, get, post, home } = await serve(
    engineWith([], { workflows: [order] }),
  );
  model.play('soup');

  const wrong = await post('/runs', { workflow: 'order', input: {} });
  expect(wrong.body.error).toMatch(/^input\.guests: /);

  const context = { diet: 'vegan' };
  const id = await start({ workflow: 'order', input: { guests: 2 }, context });
  const [item] = (await settled(id)).pending;
  expect(item.question.text).toBe('How many of soup?');

  const again = await steer(id, 'answer', { id: item.id, answer: 'lots' });
  expect(again.pending[0].question.text).toContain('does not fit');

  const end = await steer(id, 'answer', { id: item.id, answer: '3' });
  expect(end.output).toEqual({ count: 3 });
  expect(model.requests.map(({ body }) => body.messages[0].content)).toEqual([
    'vegan',
  ]);

  const [{ graph, input }] = await get('/workflows');
  const steps = (await events(id)).filter(({ type }) => type === 'step');
  expect([...new Set(steps.map((each) => each.id))]).toEqual(
    graph.children.map((each) => each.id),
  );
  expect(input.required).toEqual(['guests']);

  const locks = join(home, 'agent.sqlite.locks');
  await vi.waitFor(() => expect(readdirSync(locks)).toEqual([]), 60_000);
});

async function pausedOrder() {
  const client = await serve(engineWith([], { workflows: [order] }));
  client.model.play('soup');

  const context = { diet: 'vegan' };
  const id = await client.start({
    workflow: 'order',
    input: { guests: 2 },
    context,
  });

  return { ...client, id, item: (await client.settled(id)).pending[0] };
}

test('a workflow that the terminal answered takes no second answer', async () => {
  const { id, item, post, get } = await pausedOrder();
  await resumeRun(order, id, { decisions: { [item.id]: { answer: '3' } } });

  const late = await post(`/runs/${id}/answer`, { id: item.id, answer: '4' });
  expect(late.status).toBe(409);
  expect((await get(`/runs/${id}`)).output).toEqual({ count: 3 });
});

test('the terminal cannot resume a paused workflow that was cancelled', async () => {
  const { id, steer } = await pausedOrder();

  expect((await steer(id, 'cancel')).status).toBe('cancelled');
  await expect(resumeRun(order, id)).rejects.toThrow('was cancelled');
});

test('a listener hears that the terminal answered a workflow', async () => {
  const { id, item, url } = await pausedOrder();
  const signal = AbortSignal.timeout(30_000);
  const stream = await fetch(`${url}/api/runs/${id}/events`, { signal });

  await resumeRun(order, id, { decisions: { [item.id]: { answer: '3' } } });
  const heard = await stream.text();

  expect(heard).toMatch(
    /"name":"count","status":"done".*"output":{"count":3}/s,
  );
});

test('a failed workflow that the terminal finished reports its steps', async () => {
  const { model, start, settled, steer, events } = await serve(
    engineWith([], { workflows: [order] }),
  );
  model.play(wrongKey, 'soup');

  const context = { diet: 'vegan' };
  const id = await start({ workflow: 'order', input: { guests: 2 }, context });
  const failed = await settled(id);

  const [item] = (await resumeRun(order, id, { context })).pending;
  await resumeRun(order, id, { decisions: { [item.id]: { answer: '3' } } });
  await steer(id, 'resume');

  const steps = (await events(id, { after: failed.number }))
    .filter(({ type }) => type === 'step')
    .map(({ name, status }) => `${name} ${status}`);
  expect(steps).toEqual(['dish remembered', 'count done']);
});

test('resuming a workflow that was cancelled for good is refused at once', async () => {
  const { id, steer, post, get } = await pausedOrder();
  await steer(id, 'cancel');

  const { status, body } = await post(`/runs/${id}/resume`);
  expect([status, body.error]).toEqual([
    409,
    expect.stringContaining('for good'),
  ]);
  expect((await get(`/runs/${id}`)).status).toBe('cancelled');
});

test('what each call was sent is kept exactly, and each piece once', async () => {
  const long = (n) => `result ${n} ${'x'.repeat(5000)}`;
  const look = fakeTool('look', () => long(look.runs.length));
  const { model, start, settled, steer, events, get } = await serve(
    engineWith([look, paying()]),
  );
  const looks = Array(8).fill({ calls: [{ name: 'look' }] });
  model.play(pay, ...looks, 'Done.');

  const id = await start({ message: 'Go' });
  await steer(id, 'approve', { id: (await settled(id)).pending[0].id });

  const calls = (await events(id)).filter(({ type }) => type === 'model');
  expect(calls).toHaveLength(10);

  for (const [index, { number }] of calls.entries()) {
    const { messages, tools } = model.requests[index].body;
    const sent = await get(`/runs/${id}/sent/${number}`);

    expect([sent.messages, sent.tools]).toEqual([messages, tools]);
  }

  const rows = await (await openRuns()).all('SELECT detail FROM run_events');
  expect(JSON.stringify(rows).split(long(1))).toHaveLength(2);
});

test('the assistant shows its innermost request, and stores no key', async () => {
  const { assistant } = await import('../../src/assistant.ts');
  const { model, start, settled, steer, events, get, home } =
    await serve(assistant);
  const key = process.env.OPENAI_API_KEY;
  model.play(
    { calls: [{ name: 'locate', args: { digits: 1 } }] },
    { pieces: ['It is ', key.slice(0, 9), key.slice(9)] },
  );

  const message = `My key is ${key}`;
  const id = await start({ message, context: { key }, tools: [locate] });
  const [item] = (await settled(id)).pending;
  const end = await steer(id, 'answer', { id: item.id, answer: key });
  expect(end.text).toBe('It is [secret]');

  const call = (await events(id)).findLast(({ type }) => type === 'model');
  const sent = await get(`/runs/${id}/sent/${call.number}`);
  expect(sent.messages).toEqual(model.requests.at(-1).body.messages);

  const spans = await get(`/traces/${call.traceId}`);
  expect(spans.map(({ name }) => name)).toContain('execute_tool locate');
  expect(await get('/traces')).toHaveLength(2);

  for (const file of ['db.json', 'agent.sqlite', 'agent.sqlite-wal']) {
    expect(readFileSync(join(home, file), 'latin1')).not.toContain(key);
  }
});

test('runs go 14 days after they end, or with /forget', async () => {
  const { model, start, settled, get } = await serve(engineWith([paying()]));
  model.play('Hello.', pay);
  await settled(await start({ message: 'Hi' }));
  const paused = await start({ message: 'Pay' });
  await settled(paused);

  const sql = await openRuns();
  async function keptAfter(days) {
    const then = new Date(Date.now() - days * 86_400_000).toISOString();
    await sql.run('UPDATE runs SET changed_at = ?', [then]);
    await deleteOldRuns();

    return sql.all('SELECT DISTINCT run_id FROM run_events');
  }

  expect(await keptAfter(13)).toHaveLength(2);
  expect(await keptAfter(15)).toEqual([{ run_id: paused }]);

  await forget('me');
  expect([await get('/runs'), await keptAfter(0)]).toEqual([[], []]);
});

test('a long thread is read a page at a time', async () => {
  const { get } = await serve();
  const name = 'trips/2 ü?';
  await openMemory({ user: 'me', name }).addMessages(
    Array.from({ length: 250 }, (_, n) => ({ role: 'user', content: `${n}` })),
  );

  const path = `/threads/${encodeURIComponent(name)}`;
  const newest = await get(path);
  const rest = await get(`${path}?before=${newest.start}`);

  expect(
    [...rest.messages, ...newest.messages].map((it) => +it.content),
  ).toEqual([...Array(250).keys()]);
});
