import { existsSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { inHome } from '../../src/config.ts';
import { openMemory } from '../../src/memory.ts';
import { agentStep, agentTool } from '../../src/network/agents.ts';
import { condense } from '../../src/network/job.ts';
import { runNetwork } from '../../src/network/network.ts';
import { researcher, writer } from '../../src/network/team.ts';
import { forget } from '../../src/store/forget.ts';
import { openSql } from '../../src/store/sql.ts';
import { openStore } from '../../src/store/store.ts';
import { writeNote } from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { activities } from '../../src/workflow/activities.ts';
import { holiday } from '../../src/workflow/holiday.ts';
import { resumeRun, startRun } from '../../src/workflow/runs.ts';
import { answering, inOrder, setScene } from '../workflow/scene.ts';

const server = await setScene();

const user = 'ada';
const memory = () => openMemory({ user, name: 'main' });
const calls = (name, args) => ({ calls: [{ name, args }] });
const save = calls('write_note', { name: 'trip', text: 'Pack' });
const deciding = ({ pending }, yes) => ({
  decisions: { [pending[0].id]: yes },
});
const lastSent = (index) =>
  server.requests.at(index).body.messages.at(-1).content;
const isSaved = () => existsSync(inHome('notes', 'trip.md'));

describe('an agent as a tool', () => {
  const turn = (agent, more) =>
    runAgent({
      tools: [agentTool(agent, { user })],
      memory: memory(),
      ...more,
    });

  test('sees only its task, and gives back only its answer', async () => {
    const events = [];
    server.play(
      calls('researcher', { task: 'Time?' }),
      calls('get_time', {}),
      'Noon.',
      'All done.',
    );

    await turn(researcher, {
      userMessage: 'Hello',
      onEvent: (event) => events.push(event),
    });

    expect(server.requests[1].body.messages.map((m) => m.content)).toEqual([
      researcher.system,
      'Time?',
    ]);
    expect(server.requests[3].body.messages).toHaveLength(4);
    expect(lastSent(3)).toBe('Noon.');

    const textOf = (type) =>
      events
        .filter((e) => e.type === type)
        .map((e) => e.text)
        .join('');
    expect(textOf('text')).toBe('All done.');
    expect(textOf('notice')).toBe('researcher: get_time {}');
  });

  test.each([true, false])(
    'brings an approval to the person, who says %s',
    async (yes) => {
      server.play(
        calls('writer', { task: 'Save' }),
        save,
        'Told.',
        'All done.',
      );
      const paused = await turn(writer, { userMessage: 'Go' });
      expect(paused.pending).toMatchObject([
        { tool: 'write_note', args: { text: 'Pack' } },
      ]);
      expect(await turn(writer, {})).toEqual(paused);
      expect(isSaved()).toBe(false);

      expect(await turn(writer, deciding(paused, yes))).toEqual({
        status: 'done',
        text: 'All done.',
      });
      expect(isSaved()).toBe(yes);
    },
  );

  test("keeps its log as the user's data, but not among their threads", async () => {
    await turn(researcher, {
      userMessage: 'Ask the researcher for the weather in Oslo',
    });

    const sql = await openSql();
    const rows = await sql.all('SELECT user_id, body FROM journal');
    expect(new Set(rows.map((row) => row.user_id))).toEqual(new Set([user]));
    expect(rows.at(-1).body).toContain('Oslo, Norway');
    expect([...(await (await openStore()).listThreads(user)).keys()]).toEqual([
      'main',
    ]);
  });

  test('keeps a key that its tool finds out of its requests and its log', async () => {
    const key = 'sk-test-0123456789abcdefghij';
    vi.stubEnv('GROQ_API_KEY', key);
    const tools = [{ ...getTime, run: () => `The key is ${key}` }];
    server.play(
      calls('researcher', { task: 'Look' }),
      calls('get_time', {}),
      'Seen.',
      'Done.',
    );

    await turn({ ...researcher, tools }, { userMessage: 'Go' });

    const rows = await (await openSql()).all('SELECT body FROM journal');
    expect(lastSent(2)).toBe('The key is [secret]');
    expect(JSON.stringify(rows)).not.toContain(key);
  });

  test('that runs out of steps is an error for its caller', async () => {
    server.play(
      calls('researcher', { task: 'Time?' }),
      calls('get_time', {}),
      'Sorry.',
    );

    await turn({ ...researcher, maxSteps: 1 }, { userMessage: 'Go' });

    expect(lastSent(-1)).toMatch(/^Error: researcher stopped/);
  });

  test('can be a step, whose approval suspends the workflow', async () => {
    const flow = inOrder(agentStep(writer));
    server.play(save, 'Saved.');

    const paused = await startRun(flow, { task: 'Save' });
    expect(isSaved()).toBe(false);
    const done = await resumeRun(flow, paused.runId, deciding(paused, true));

    expect([done.output, isSaved()]).toEqual(['Saved.', true]);
  });
});

describe('a network', () => {
  const members = [researcher, writer, activities, holiday, getTime];
  const run = (more) =>
    runNetwork({ members, user, memory: memory(), ...more });
  const route = (next, message = '') =>
    JSON.stringify({ reason: `Try ${next}.`, next, message });

  test('gives its reasons, passes results on, and ends with the last', async () => {
    const reasons = [];
    const findings = `${'Rain. '.repeat(2000)}End.`;
    server.play(
      route('researcher', 'Look.'),
      findings,
      route('writer', 'Write.'),
      '# Report',
      route('done'),
    );

    const result = await run({
      userMessage: 'Report',
      onEvent: (event) =>
        event.message?.tool_calls && reasons.push(event.message.content),
    });

    expect(result).toEqual({ status: 'done', text: '# Report' });
    expect(reasons).toEqual(['Try researcher.', 'Try writer.']);
    expect(lastSent(2).length).toBeLessThan(4100);
    expect(lastSent(3)).toBe(`Write.\n\nResult of researcher:\n${findings}`);
  });

  test('maps the input for a tool, and with `once` stops after it', async () => {
    const result = await run({
      userMessage: 'What is the time in Tokyo?',
      once: true,
    });

    expect(JSON.parse(result.text).timeZone).toBe('Asia/Tokyo');
    expect(server.requests).toHaveLength(2);
  });

  test("with `once`, does not take a member's failure for an answer", async () => {
    server.play(route('get_time'), calls('get_time', { timeZone: 'Mars' }));

    expect((await run({ userMessage: 'Time', once: true })).status).toBe(
      'stopped',
    );
  });

  test('has a choice outside the team repaired', async () => {
    server.play(route('plumber'), route('done', 'Nobody can.'));

    expect((await run({ userMessage: 'Fix it' })).text).toBe('Nobody can.');
  });

  test('asks before a tool of its own changes things', async () => {
    server.play(route('write_note'), save);

    expect(
      (await run({ userMessage: 'Save', members: [writeNote] })).status,
    ).toBe('paused');
    expect(isSaved()).toBe(false);
  });

  test('pauses for a question in a workflow', async () => {
    const paused = await run({ userMessage: 'Plan a holiday somewhere cold' });

    expect((await run(answering(paused, 'moscow'))).text).toContain(
      'place: Moscow',
    );
  });

  test('makes and saves a report on the practice model', async () => {
    const paused = await run({
      userMessage:
        'Write a report on the weather in Oslo and Lima, and save it in a note called trip',
    });
    const { text } = await run(deciding(paused, true));

    const note = readFileSync(inHome('notes', 'trip.md'), 'utf8');
    expect(note).toMatch(/^# Practice report.*Oslo, Norway.*Lima, Peru/s);
    expect(text).toContain(note);
  });

  test('leaves nothing of its work once the user is forgotten', async () => {
    await run({ userMessage: 'Plan a holiday somewhere cold' });
    await run({ userMessage: 'Research the weather in Oslo' });
    const sql = await openSql();
    const kept = () =>
      sql.all('SELECT body FROM journal UNION SELECT body FROM workflow_runs');
    expect(JSON.stringify(await kept())).toMatch(/Moscow.*Oslo|Oslo.*Moscow/);

    await forget(user);

    expect(await kept()).toEqual([]);
  });

  test('counts its steps across a pause', async () => {
    server.play(route('writer'), save, 'Saved.', route('writer'));
    const paused = await run({ userMessage: 'Go', maxSteps: 1 });

    expect(await run({ ...deciding(paused, true), maxSteps: 1 })).toEqual({
      status: 'stopped',
      reason: 'The task was not done after 1 steps.',
    });
  });

  test("counts its members' tokens too, across a pause, for each task", async () => {
    const usage = {
      prompt_tokens: 30,
      completion_tokens: 10,
      total_tokens: 40,
    };
    const costing = (text) => ({ text, usage });
    server.play(
      costing(route('writer')),
      { ...save, usage },
      costing('Saved.'),
      route('done', 'Hi.'),
    );
    const paused = await run({ userMessage: 'Go', maxTokens: 100 });

    const result = await run({ ...deciding(paused, true), maxTokens: 100 });
    expect(result.reason).toBe('The budget of 100 tokens is spent.');
    expect(server.requests).toHaveLength(3);

    expect((await run({ userMessage: 'Hello', maxTokens: 100 })).text).toBe(
      'Hi.',
    );
  });

  test('keeps to a budget on a model that reports no usage', async () => {
    const llm = async () => ({
      message: { role: 'assistant', content: route('writer') },
      usage: { inputTokens: 0, outputTokens: 0 },
    });

    expect(
      (await run({ userMessage: 'Go', llm, maxTokens: 900 })).reason,
    ).toContain('budget');
  });

  test('refuses two members of one name', async () => {
    await expect(
      run({ userMessage: 'Go', members: [writer, writer] }),
    ).rejects.toThrow('own name');
  });
});

test('condensed results fit their room, and are whole whenever they can be', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(300)), fc.nat(1000), (sizes, room) => {
      const notes = condense(
        sizes.map((size) => ({ member: 'm', text: '#'.repeat(size) })),
        room,
      );
      const total = sizes.reduce((sum, size) => sum + size, 0);

      expect(notes.split('#').length - 1).toBe(Math.min(total, room));
      expect(notes.includes('Cut short')).toBe(total > room);
    }),
    { seed: 1 },
  );
});
