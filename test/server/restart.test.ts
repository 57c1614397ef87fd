import { expect, onTestFinished, test, vi } from 'vitest';
import { fakeTool } from '../../course/check/props.ts';
import { openMemory } from '../../src/memory.ts';
import { carryOut } from '../../src/runs/carryOut.ts';
import { addRun, changeRun } from '../../src/runs/changeRun.ts';
import { findRun, openRuns, readEvents } from '../../src/runs/runTable.ts';
import { cancel, decide } from '../../src/runs/steer.ts';
import { waitForEvent } from '../../src/runs/watch.ts';
import { start } from '../support/cli.ts';
import { setUp } from '../support/server.ts';
import { clientOf, engineWith, held, serve } from './client.ts';

const thread = { user: 'me', name: 'web' };
const ask = (message) => addRun('me', { thread: 'web', message });
const said = async () =>
  (await openMemory(thread).getMessages()).map(({ content }) => content);

async function serveElsewhere(options) {
  const { child, output, done } = start(['serve', '--port', '0'], options);
  const kill = () => child.kill('SIGKILL') && done;
  onTestFinished(kill);

  const url = await vi.waitFor(
    () => /Serving at (\S+)\n/.exec(output.stderr)[1],
    100_000,
  );
  return { kill, ...clientOf(url) };
}

test('runs outlive kill -9, and other processes can follow and cancel them', async () => {
  const { model, home, ...here } = await serve();
  const options = { home, env: {} };
  const [cutOff, stuck] = [held('Lost.'), held('Never.')];
  const time = { calls: [{ name: 'get_time', args: { timeZone: 'UTC' } }] };
  model.play(time, cutOff.step, 'Noon.', stuck.step);

  const first = await serveElsewhere(options);
  const one = await first.start({ message: 'Time?' });
  const two = await first.start({ message: 'And now?' });
  const heard = here.events(one);

  await cutOff.arrived;
  await first.kill();
  await serveElsewhere(options);

  const events = await heard;
  expect(events.at(-1).text).toBe('Noon.');
  expect(events.map((it) => it.number)).toEqual(events.map((_, n) => n + 1));
  expect(events.filter(({ type }) => type === 'reply')).toHaveLength(2);

  await stuck.arrived;
  expect((await here.steer(two, 'cancel')).status).toBe('cancelled');
  expect(await said()).toEqual(['Time?', null, expect.any(String), 'Noon.']);
  expect(model.requests).toHaveLength(4);
});

// The saves of this run: the message with the first reply, "started", the
// tool's result, and the answer.
test.each([1, 2, 3, 4])(
  'a run that dies just after save %i repeats nothing and loses no event',
  async (fatal) => {
    const { server: model } = await setUp();
    model.play({ calls: [{ name: 'pay' }] }, 'Done.');

    const tool = fakeTool('pay', () => 'Paid.', { needsApproval: true });
    const engine = engineWith([tool]);
    const { id } = await ask('Pay');

    let saves = 0;
    const dying = {
      respond(turn) {
        async function addMessages(messages) {
          await turn.memory.addMessages(messages);
          if (++saves !== fatal) return;

          // From here on this attempt can write nothing, as if it were dead.
          await changeRun(id, async (run) => ({ attempt: run.attempt + 1 }));
          throw new Error('Killed.');
        }
        const memory = { ...turn.memory, addMessages };
        return engine.respond({ ...turn, memory });
      },
    };

    for (let round = 0; round < 4; round++) {
      await carryOut(id, dying);

      const { state } = await findRun(id);
      if (state.pending) await decide(id, state.pending[0].id, true);
    }

    expect((await findRun(id)).state.text).toBe('Done.');
    expect((await said()).filter((text) => text === 'Pay')).toHaveLength(1);
    expect(model.requests).toHaveLength(2);
    expect(tool.runs).toHaveLength(fatal === 2 ? 0 : 1);

    const shown = (await readEvents(id, 0)).filter(({ message }) => message);
    expect(shown.map(({ message }) => message.content)).toEqual([
      null,
      fatal === 2 ? expect.stringContaining('Outcome unknown') : 'Paid.',
      'Done.',
    ]);
  },
);

test('runs keep their order however often and in whatever order they are dealt', async () => {
  const { server: model } = await setUp();
  model.always(({ messages }) => messages.at(-1).content.toUpperCase());

  const runs = [await ask('a'), await ask('b'), await ask('c')];
  const dealt = [...runs.toReversed(), ...runs];
  await Promise.all(dealt.map(({ id }) => carryOut(id, engineWith())));

  expect((await said()).join('')).toBe('aAbBcC');
  expect(model.requests).toHaveLength(3);
});

test('a cancel that comes as the run pauses still wins', async () => {
  await setUp();
  const { id } = await ask('Hi');

  await carryOut(id, {
    async respond() {
      await cancel(id);
      return { status: 'paused', pending: [{ id: 'a', tool: 'pay' }] };
    },
  });
  expect((await findRun(id)).status).toBe('cancelled');
});

test('a cancel after a crash does not claim to know whether a tool ran', async () => {
  await setUp();
  const { id } = await ask('Look');
  const call = { id: 'a', function: { name: 'look', arguments: '{}' } };

  await openMemory(thread).addMessages([
    { role: 'user', content: 'Look', run: id },
    { role: 'assistant', content: null, tool_calls: [call] },
  ]);
  await changeRun(id, async () => ({
    attempt: 1,
    state: { status: 'running' },
  }));

  await cancel(id);
  await carryOut(id, engineWith());
  expect((await said()).at(-1)).toMatch(/^Outcome unknown/);
});

test('the terminal says why it waits for a thread that another process has', async () => {
  const { server: model, options } = await setUp();
  model.play('Hello.');

  const { done } = await openMemory().takeTurn(async () => {
    const chat = start(['chat', 'Hi'], options);
    onTestFinished(() => chat.child.kill());

    const hasTold = () => expect(chat.output.stderr).toContain('Another run');
    await vi.waitFor(hasTold, 60_000);
    return chat;
  });

  const { stdout, stderr } = await done;
  expect(stdout).toBe('Hello.\n');
  expect(stderr.match(/Another run/g)).toHaveLength(1);
});

test('a run that keeps killing its process is given up', async () => {
  const { server: model } = await setUp();
  const { id } = await ask('Hi');
  await changeRun(id, async () => ({
    state: { status: 'running' },
    crashes: 9,
  }));

  await carryOut(id, engineWith());
  expect((await findRun(id)).state.reason).toContain('died 10 times');
  expect(model.requests).toEqual([]);
});

test('a run that saves something between crashes is not given up', async () => {
  await setUp();
  const { id } = await ask('Hi');
  await changeRun(id, async () => ({ crashes: 9 }));

  const crashesAfter = async (event) =>
    (await changeRun(id, async () => ({ entries: [{ event }] }))).crashes;

  expect(await crashesAfter({ type: 'text', text: 'Hel' })).toBe(9);
  expect(await crashesAfter({ type: 'reply', message: {} })).toBe(0);
});

test('600 listeners hear of an outside change through two queries a round', async () => {
  await setUp();
  const runs = [];
  for (let n = 0; n < 600; n++) runs.push(await ask('Hi'));

  const sql = await openRuns();
  await sql.run('UPDATE runs SET events = 2');
  const queries = vi.spyOn(sql, 'all');

  await Promise.all(
    runs.map(({ id }) => waitForEvent(id, 1, new AbortController().signal)),
  );
  expect(queries).toHaveBeenCalledTimes(2);
});
