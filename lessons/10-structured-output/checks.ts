import * as z from 'zod';
import { generateObject, type ObjectReply } from '#agent/generateObject.ts';
import { runLLM } from '#agent/llm.ts';
import { ModelError } from '#agent/model/errors.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { assistant, rolesOf, sent, user } from '../../course/check/props.ts';
import type { AssistantMessage, LLM, LLMRequest } from '../../src/types.ts';

const calling = 'llm.ts runLLM';
const generating = 'generateObject.ts generateObject';

const schema = z.object({ city: z.string().trim(), bridges: z.number() });
const right = '{"city":"Oslo","bridges":7}';
const wrong = '{"city":"Oslo","bridges":"lots"}';

function ask(): Promise<ObjectReply<unknown>> {
  return generateObject({
    schema,
    prompt: 'Describe Oslo.',
    system: 'You are a guide.',
    name: 'place',
  });
}

function kindOf(error: Error): string {
  return error instanceof ModelError ? error.kind : `${error}`;
}

export const checks: Check[] = [
  check('A format goes to the model', calling, async ({ server }) => {
    server.always('{}');
    const format = {
      name: 'empty',
      schema: { type: 'object', properties: {} },
      strict: false,
    };

    await runLLM({ messages: [user('Hi')], format });
    mustEqual(
      sent(server, 1).response_format,
      { type: 'json_schema', json_schema: format },
      "Put the request's `format` in the body, under `response_format`.",
    );

    await runLLM({ messages: [user('Hi')] });
    mustEqual(
      sent(server, 2).response_format,
      undefined,
      'With no format, leave `response_format` out.',
    );
  }),

  check('The schema is sent both ways', generating, async ({ server }) => {
    server.play(right);
    await ask();
    const { messages, response_format } = sent(server, 1);

    mustEqual(
      response_format?.json_schema?.name,
      'place',
      'Give the model `formatOf(schema, name)` as its `format`.',
    );
    mustEqual(rolesOf(messages), ['system', 'user'], 'Send two messages.');
    mustContain(
      messages[0]?.content,
      'bridges',
      'Some providers ignore a format. Make the system message with `askForJson`.',
    );
    mustContain(messages[0]?.content, 'a guide', "Keep the caller's `system`.");
    mustContain(messages[1]?.content, 'Describe Oslo.', 'Send the prompt.');
  }),

  check('It returns checked data', generating, async ({ server }) => {
    server.play('Sure!\n```json\n{"city":" Oslo ","bridges":7,"x":1}\n```');
    const { object } = await ask();

    mustEqual(
      object,
      { city: 'Oslo', bridges: 7 },
      'Return the object that `readObject` gives, which the schema has cleaned.',
    );
  }),

  check('A bad reply is sent back', generating, async ({ server }) => {
    const usage = { prompt_tokens: 10, completion_tokens: 3 };
    server.play({ text: wrong, usage }, { text: right, usage });

    const result = await ask();
    const { messages, response_format } = sent(server, 2);

    mustEqual(
      rolesOf(messages),
      ['system', 'user', 'assistant', 'user'],
      'The model remembers nothing. Send its bad reply back, then the problem.',
    );
    mustEqual(messages[2]?.content, wrong, "That is not the model's reply.");
    mustContain(
      messages[3]?.content,
      'bridges',
      'Tell the model what was wrong: `readObject` gives you the `problem`.',
    );
    must(response_format, 'The repair needs the format too.');
    mustEqual(result.object, JSON.parse(right), 'Return the repaired object.');
    mustEqual(
      result.usage,
      { inputTokens: 20, outputTokens: 6 },
      'Both calls were paid for, so add up their usage.',
    );
  }),

  check('It repairs only once', generating, async ({ server }) => {
    server.play(wrong, wrong, right);
    const error = await mustThrow(ask, 'Give up after the second bad reply.');

    mustEqual(kindOf(error), 'reply', "Throw a ModelError of kind 'reply'.");
    mustContain(error.message, 'bridges', 'Say what the problem was.');
  }),

  check('A refusal is reported as one', generating, async ({ server }) => {
    server.play({ refusal: 'I cannot help with that.\x1b[2J' }, right);
    const error = await mustThrow(
      ask,
      'A refusal is not broken JSON. Throw, and do not ask again.',
    );

    mustEqual(kindOf(error), 'refusal', "Use a ModelError of kind 'refusal'.");
    mustContain(error.message, 'cannot help', "Pass on the model's reason.");
    must(
      !error.message.includes('\x1b'),
      'The reason holds an escape code. Put it through `oneLine`.',
      { seen: show(error.message) },
    );
  }),

  check('A provider may refuse the format', generating, async ({ server }) => {
    const error = { message: 'This response_format type is unavailable now' };
    server.play({ status: 400, body: { error } }, right);

    await ask().catch((thrown: unknown) =>
      must(false, 'Wrap the model in `withOptionalFormat`.', {
        seen: String(thrown),
      }),
    );
  }),

  check('It uses the model it is given', generating, async ({ server }) => {
    server.always(right);
    const seen: LLMRequest[] = [];
    const llm: LLM = async (request) => {
      const text = seen.push(request) === 1 ? wrong : right;
      const message = assistant(text) as AssistantMessage;

      return { message, usage: { inputTokens: 0, outputTokens: 0 } };
    };
    const context = { user: 'ada' };
    const { signal } = new AbortController();

    await generateObject({ schema, prompt: 'Oslo', llm, context, signal });

    mustEqual(seen.length, 2, 'Make both calls through `request.llm`.');
    for (const request of seen) {
      mustEqual(request.context, context, 'Pass `context` to each call.');
      must(request.signal === signal, 'Pass `signal` to each call.', {
        seen: show(request.signal),
      });
    }
  }),
];
