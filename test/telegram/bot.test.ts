import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { fakeTool } from '../../course/check/props.ts';
import { botUser } from '../../solutions/24-telegram/standIn/server.ts';
import { openMemory } from '../../src/memory.ts';
import { openStore } from '../../src/store/store.ts';
import { defineTool } from '../../src/tool.ts';
import { ask } from '../../src/workflow/ask.ts';
import { workflowTool } from '../../src/workflow/tool.ts';
import { workflow } from '../../src/workflow/workflow.ts';
import { group, guest, owner, scene, stranger, until } from './scene.ts';

const calling = (name, args = {}) => ({ calls: [{ name, args }] });
const risky = () => fakeTool('risky', undefined, { needsApproval: true });
const refusals = (calls) => calls.flatMap(({ refusal }) => refusal ?? []);

/** Fails the next few calls of a method. */
function failing(name, fault, times = 1) {
  let left = times;
  return ({ method }) => (method === name && left-- > 0 ? fault : undefined);
}

function slowTool(extra) {
  let finish = (_output) => undefined;
  const done = new Promise((resolve) => (finish = resolve));

  return { slow: fakeTool('slow', () => done, extra), finish };
}

function update(text, more = {}, chat = { id: owner, type: 'private' }) {
  const from = { id: owner };
  return { message: { message_id: 5, date: 1, from, chat, text, ...more } };
}

describe('an answer', () => {
  test('says why it waits, if another run has the thread', async () => {
    const { server, person, texts, idle } = await scene([]);
    server.play('Hi.');

    const thread = { user: 'me', name: `telegram:${owner}` };
    await openMemory(thread).takeTurn(async () => {
      await person(owner).phone.type('Go');
      await until(() => expect(texts()[0]).toContain('Another run is using'));
    });
    await idle();

    expect(texts()[0]).toContain('Hi.');
  });

  test('takes the place of "Thinking…", which shows tools as they run', async () => {
    const { slow, finish } = slowTool();
    const { server, person, texts, idle, calls } = await scene([slow]);
    server.play(calling('slow'), 'All **done**.');

    await person(owner).phone.type('Go');
    await until(() => expect(texts()).toEqual(['→ slow\nThinking…']));
    finish('ok');
    await idle();

    expect(texts()).toEqual(['→ slow\nAll done.']);
    expect(calls.find(({ params }) => params.text).params.text).toBe(
      'Thinking…',
    );
  });

  test('shows while it is arriving, and /stop interrupts it', async () => {
    const { server, person, texts } = await scene();
    const delta = { choices: [{ index: 0, delta: { content: 'So far' } }] };
    server.play({ events: [delta], end: 'hang' });

    await person(owner).phone.type('Go');
    await until(() => expect(texts()).toEqual(['So far']));
    await person(owner).say('/stop');

    expect(texts()).toEqual(['Stopped: Interrupted.']);
  });

  test.each([
    ['a private chat', owner],
    ['a group', group],
  ])('stays within the rate limit of %s', async (_, chatId) => {
    const writes = () => calls.filter(({ params }) => params.chat_id).length;
    const chatty = fakeTool('chatty', async (_, { onEvent }) => {
      await until(() => {
        onEvent({ type: 'text', text: 'word ' });
        expect(writes()).toBeGreaterThan(22);
      });
    });
    const { server, person, texts, calls } = await scene([chatty]);
    server.play(calling('chatty'), 'Done.');

    await person(owner, chatId).say('@practice_bot go');

    expect(texts(chatId)).toEqual(['→ chatty\nDone.']);
    expect(refusals(calls).map((r) => r.error_code)).not.toContain(429);
  });

  test('arrives whole when it is long, with previews off', async () => {
    const { server, person, texts, calls } = await scene();
    const long = 'see get_weather at https://example.com 😀 '
      .repeat(300)
      .trim();
    server.play(long);

    await person(owner).say('Go');

    expect(texts()).toHaveLength(4);
    expect(texts().join('')).toBe(long);
    expect(refusals(calls)).toEqual([]);
    for (const { params } of calls.filter(({ params }) => params.text)) {
      expect(params.link_preview_options).toEqual({ is_disabled: true });
    }
  });

  const tooMany = {
    error_code: 429,
    description: 'Too Many Requests',
    parameters: { retry_after: 0.2 },
  };

  test.each([
    ['a 429', tooMany],
    ['a 502', { error_code: 502, description: 'Bad Gateway' }],
    ['a lost reply, after which the edit changes nothing', 'drop'],
  ])('arrives once after %s', async (_, fault) => {
    const { server, person, texts, faults } = await scene();
    server.play('Hello.');
    faults.next = failing('editMessageText', fault, 2);

    await person(owner).say('Go');

    expect(texts()).toEqual(['Hello.']);
  });

  test('is not tried again until `retry_after` is over', async () => {
    const { server, person, faults } = await scene();
    const times = [];
    server.play('Hello.');
    faults.next = ({ params }) =>
      params.text && times.push(performance.now()) === 1 ? tooMany : undefined;

    await person(owner).say('Go');

    expect(times[1] - times[0]).toBeGreaterThanOrEqual(200);
  });

  test('is sent anew if the draft was deleted, and plain if styles are refused', async () => {
    const { server, person, telegram, faults } = await scene();
    server.play(async () => {
      await until(() => expect(telegram.messages).toHaveLength(1));
      telegram.messages.length = 0;
      return '**Hello.**';
    });
    faults.next = ({ params }) =>
      params.entities?.length
        ? { error_code: 400, description: 'Bad Request: entities' }
        : undefined;

    await person(owner).say('Go');

    expect(telegram.messages).toMatchObject([{ text: 'Hello.', entities: [] }]);
  });

  test('never holds the bot token, and a failed model is explained', async () => {
    const { server, person, texts, telegram } = await scene();
    server.play(`It is ${telegram.token}`, { status: 401, body: {} });

    await person(owner).say('Go');
    await person(owner).say('Again');

    expect(texts()[0]).toBe('It is [secret]');
    expect(texts()[1]).toMatch(/^Stopped: .*key/i);
  });

  test('in one chat does not hold up another chat, or a button', async () => {
    const { slow, finish } = slowTool();
    const tool = risky();
    const { server, person, texts, idle } = await scene([slow, tool]);
    server.play(calling('risky'), calling('slow'), 'Fast.', 'Slow.');

    await person(guest).say('Do it');
    await person(owner).phone.type('Go');
    await until(() => expect(slow.runs).toHaveLength(1));
    await person(guest).phone.press('Allow');
    await until(() => expect(texts(guest).at(-1)).toBe('→ risky\nFast.'));

    finish('ok');
    await idle();
    expect(texts()).toEqual(['→ slow\nSlow.']);
  });
});

describe('who is answered', () => {
  test('with nobody listed, a person is told their id and no more', async () => {
    const nobody = { TELEGRAM_OWNER: '', TELEGRAM_USERS: '' };
    const { server, person, texts } = await scene([], nobody);

    await person(stranger).say('Hello');

    expect(texts(stranger)).toEqual([expect.stringContaining('Your id is 33')]);
    expect(server.requests).toEqual([]);
  });

  test('the id that all anonymous admins share is never offered, or obeyed', async () => {
    const chat = { id: group, type: 'supergroup' };
    const anonymous = update('@practice_bot hi', { sender_chat: chat }, chat);

    const { server, telegram, idle, restart } = await scene();
    server.always('Fine.');
    await telegram.push(anonymous).then(idle);

    vi.stubEnv('TELEGRAM_OWNER', '');
    vi.stubEnv('TELEGRAM_USERS', '');
    await restart();
    await telegram.push(anonymous).then(idle);

    expect([...telegram.messages, ...server.requests]).toEqual([]);
  });

  test('in a group, the greeting is a reply, and so stays in its topic', async () => {
    const { telegram, idle } = await scene();
    const chat = { id: group, type: 'supergroup', is_forum: true };

    await telegram.push(update('/start@practice_bot', {}, chat)).then(idle);

    expect(telegram.messages).toMatchObject([
      { reply_parameters: { message_id: 5 } },
    ]);
  });

  test('a person who is not listed gets nothing', async () => {
    const { server, person, telegram, printed } = await scene();

    await person(stranger).say('Hello');

    expect([...telegram.messages, ...server.requests]).toEqual([]);
    expect(printed()).toContain('Ignored 33');
  });

  test("each person has a thread in each chat, and the owner's are `me`'s", async () => {
    const { server, person } = await scene();
    server.always('Fine.');

    await person(owner).say('In private');
    await person(owner, group).say('@practice_bot From the owner');
    await person(guest, group).say('@Practice_Bot From the guest');

    const store = await openStore();
    const names = async (user) => [...(await store.listThreads(user)).keys()];
    expect(await names('me')).toEqual(['telegram:11', 'telegram:-100']);
    expect(await names('telegram:22')).toEqual(['telegram:-100']);
    expect(server.requests[2].body.messages.slice(1)).toEqual([
      { role: 'user', content: 'From the guest' },
    ]);
  });

  test('in a group, only a mention or a reply is a request', async () => {
    const { server, person, telegram, texts, idle } = await scene();
    const chat = { id: group, type: 'group' };
    server.always('Fine.');

    await person(owner, group).say('Talking to @practice_bot_fan and friends');
    await telegram.push(
      update('@practice_bot hi', { forward_origin: {} }, chat),
    );
    await idle();
    expect(texts(group)).toEqual([]);

    const reply_to_message = { from: botUser };
    await telegram.push(update('And you?', { reply_to_message }, chat));
    await idle();
    expect(telegram.messages).toMatchObject([
      { text: 'Fine.', reply_parameters: { message_id: 5 } },
    ]);
  });

  test('a message that comes again after a restart is answered once', async () => {
    const { server, telegram, texts, restart, idle } = await scene();
    server.always('Fine.');

    await telegram.push(update('Hello')).then(idle);
    await restart();
    await telegram.push(update('Hello')).then(idle);

    expect(texts()).toEqual(['Fine.']);
  });

  test('a photo or /start gets a greeting, and no model call', async () => {
    const { server, person, telegram, texts, idle } = await scene();

    await person(owner).say('/start');
    await telegram.push(update(undefined, { photo: [] })).then(idle);

    expect(texts()).toEqual(Array(2).fill(expect.stringContaining('in text')));
    expect(server.requests).toEqual([]);
  });
});

describe('an approval', () => {
  test('shows all of the arguments, with the buttons after them', async () => {
    const tool = defineTool({
      name: 'post',
      description: 'Posts.',
      parameters: z.object({ text: z.string() }),
      needsApproval: true,
      run: () => 'ok',
    });
    const { server, person, telegram, texts } = await scene([tool]);
    const text = `**a** \u202e${'long_'.repeat(2000)} end`;
    server.play(calling('post', { text }));

    await person(owner).say('Post');

    const shown = texts().join('').replace('post needs your approval:', '');
    expect(JSON.parse(shown)).toEqual({ text });
    expect(shown).toContain('\\u202e');
    expect(
      telegram.messages.map((m) => 'reply_markup' in m && !!m.reply_markup),
    ).toEqual([false, false, true]);
  });

  test('survives a restart, and a press that comes again is no second yes', async () => {
    const tool = risky();
    const { server, person, restart, popups, telegram } = await scene([tool]);
    const me = person(owner);
    server.play(calling('risky'), 'Done.');

    await me.say('Do it');
    await restart();
    await me.press('Allow');
    await restart();
    await me.press('Allow');

    expect(tool.runs).toHaveLength(1);
    expect(popups()).toEqual([undefined, 'That is no longer waiting.']);
    expect(telegram.messages[0].reply_markup.inline_keyboard).toMatchObject([
      [{ text: '✓ Allowed' }],
    ]);
  });

  test('goes by the first of two quick presses', async () => {
    const tool = risky();
    const { server, person, idle } = await scene([tool]);
    const { say, phone } = person(owner);
    server.play(calling('risky'), 'As you wish.');

    await say('Do it');
    await Promise.all([phone.press('Deny'), phone.press('Allow')]).then(idle);

    expect(tool.runs).toEqual([]);
    expect(server.requests).toHaveLength(2);
    expect(server.requests[1].body.messages.at(-1).content).toContain('denied');
  });

  test('can be given only by the person who asked', async () => {
    const tool = risky();
    const { server, person, popups } = await scene([tool]);
    server.play(calling('risky'), 'Done.');

    await person(owner, group).say('@practice_bot do it');
    await person(guest, group).press('Allow');
    await person(stranger, group).press('Allow');
    expect(tool.runs).toEqual([]);
    expect(popups()).toEqual([
      'Only the person who asked can decide.',
      'You are not listed.',
    ]);

    await person(owner, group).press('Allow');
    expect(tool.runs).toHaveLength(1);
  });

  test('is cancelled by a typed "yes", and its button fits no later call', async () => {
    const tool = risky();
    const { server, person, telegram, popups } = await scene([tool]);
    server.always({ calls: [{ name: 'risky', args: {}, id: 'call_0' }] });

    await person(owner).say('Do it');
    await person(owner).say('yes');
    telegram.messages.pop();
    await person(owner).press('Allow');

    expect(tool.runs).toEqual([]);
    expect(popups()).toEqual(['That is no longer waiting.']);
  });

  test('is asked for each call in turn', async () => {
    const tool = risky();
    const { server, person } = await scene([tool]);
    const calls = ['A', 'B'].map((city) => ({ name: 'risky', args: { city } }));
    server.play({ calls }, 'Done.');

    await person(owner).say('Do both');
    await person(owner).press('Deny');
    await person(owner).press('Allow');

    expect(tool.runs).toEqual([{ city: 'B' }]);
  });
});

describe("a workflow's question", () => {
  const answer = z.object({ guests: z.number() });
  const question = () => 'How many?';
  const input = z.object({});
  const name = 'a_step_whose_name_is_far_too_long_for_a_button';

  const book = workflowTool(
    workflow({
      name: 'book',
      description: 'Books a table.',
      input,
      output: answer,
      steps: (start) => start.next(ask({ name, input, answer, question })),
    }),
    { user: 'me' },
  );
  const lastSent = (server) => server.requests.at(-1).body.messages.at(-1);

  test('is answered by the next message, after a typo or a restart', async () => {
    const { server, person, texts, restart } = await scene([book]);
    server.play(calling('book'), 'Booked.');

    await person(owner).say('Book');
    await person(owner).say('lots');
    expect(texts()[1]).toMatch(/does not fit.*How many\?/s);

    await restart();
    await person(owner).say('4');
    expect(lastSent(server).content).toBe('{"guests":4}');
  });

  test('can be cancelled', async () => {
    const { server, person } = await scene([book]);
    server.play(calling('book'), 'Never mind.');

    await person(owner).say('Book');
    await person(owner).press('Cancel');

    expect(lastSent(server).content).toContain('declined');
  });

  test('is not answered by a message that was sent before it', async () => {
    const { server, person, idle } = await scene([book]);
    const { phone } = person(owner);
    server.play(calling('book'), 'Four what?');

    await Promise.all([phone.type('Book'), phone.type('4')]).then(idle);

    expect(lastSent(server)).toEqual({ role: 'user', content: '4' });
  });
});
