import { runLLM } from '#agent/llm.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { assistant, sent, textsOf, user } from '../../course/check/props.ts';
import { wrongKey } from '../../course/practice/faults.ts';

const where = 'llm.ts runLLM';
const messages = [user('Hello')];

export const checks: Check[] = [
  check('It sends all the messages, in order', where, async ({ server }) => {
    server.play('Four.');
    const chat = [user('Hi'), assistant('Hello.'), user('Two and two?')];
    await runLLM({ messages: chat });

    mustEqual(
      textsOf(sent(server, 1).messages),
      textsOf(chat),
      'The request does not hold the messages that runLLM was given.',
    );
  }),

  check("It gives back the model's message", where, async ({ server }) => {
    server.play('Four.');
    const reply = await runLLM({ messages });

    mustEqual(
      { role: reply?.message?.role, content: reply?.message?.content },
      { role: 'assistant', content: 'Four.' },
      'runLLM must return { message, usage }, with the whole message.',
    );
  }),

  check('It reports the tokens used', where, async ({ server }) => {
    const message = { role: 'assistant', content: 'Hi.' };
    server.play(
      { text: 'Hi.', usage: { prompt_tokens: 12, completion_tokens: 3 } },
      { status: 200, body: { choices: [{ message, finish_reason: 'stop' }] } },
    );

    mustEqual(
      (await runLLM({ messages })).usage,
      { inputTokens: 12, outputTokens: 3 },
      'The usage does not match what the server counted.',
    );
    mustEqual(
      (await runLLM({ messages })).usage,
      { inputTokens: 0, outputTokens: 0 },
      'This server sent no usage, so both counts should be 0.',
    );
  }),

  check('It asks the model that was chosen', where, async ({ server }) => {
    server.play('Hi.');
    await runLLM({ messages, model: 'openai/another-model' });

    mustEqual(
      sent(server, 1).model,
      'another-model',
      'Send the `model` that `connect(request)` gives you.',
    );
  }),

  check(
    'It adapts the body and tidies the reply',
    where,
    async ({ server }) => {
      server.play('Hi.', { text: '' });

      const stored = { ...user('Hello'), createdAt: 'today' };
      await runLLM({ messages: [stored] }).catch(() => undefined);
      must(
        !server.requests[0]?.refusal,
        'A field of our own reached the server. Pass the body through `adapt`.',
        { seen: server.requests[0]?.refusal },
      );

      await mustThrow(
        () => runLLM({ messages }),
        'An empty reply was passed off as an answer. Use `tidy(completion)`.',
      );
    },
  ),

  check('It explains a wrong key', where, async ({ server }) => {
    server.play(wrongKey);
    const error = await mustThrow(
      () => runLLM({ messages, model: 'openai/any' }),
      'The server refused the key, yet runLLM returned. It should throw.',
    );

    mustContain(
      error.message,
      'OPENAI_API_KEY',
      "This is the SDK's own error. Hand it to `explain`.",
    );
  }),

  check('It can be cancelled', where, async ({ server }) => {
    const controller = new AbortController();
    server.play('Hi.');
    await runLLM({ messages, signal: controller.signal }).catch(
      () => undefined,
    );
    must(
      !server.requests[0]?.refusal,
      "`signal` goes in `create`'s second argument, not in the body.",
      { seen: server.requests[0]?.refusal },
    );

    server.play(() => {
      controller.abort();
      return { text: 'Too late.', delayMs: 500 };
    });

    const reply = await runLLM({ messages, signal: controller.signal }).catch(
      () => undefined,
    );
    must(
      !reply,
      "The request went on after its signal aborted. Pass `signal` in `create`'s second argument.",
      { seen: show(reply), expected: 'an error' },
    );
    sent(server, 2);
  }),
];
