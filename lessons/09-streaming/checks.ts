import { setTimeout } from 'node:timers/promises';
import { runLLM } from '#agent/llm.ts';
import { addCallDelta, addChunk } from '#agent/model/deltas.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { fakeTool, sent, toolCall, user } from '../../course/check/props.ts';
import { overloaded } from '../../course/practice/faults.ts';
import type { CallDelta, Chunk, Draft } from '../../src/model/deltas.ts';
import type { ToolCall } from '../../src/types.ts';

const adding = 'model/deltas.ts addChunk';
const joining = 'model/deltas.ts addCallDelta';
const calling = 'llm.ts runLLM';

const messages = [user('Hi')];
const onText = (): void => undefined;

function chunk(
  delta: Chunk['choices'][number]['delta'],
  finish_reason: 'length' | null = null,
): Chunk {
  return { choices: [{ index: 0, delta, finish_reason }] };
}

function addUp(...chunks: Chunk[]): { draft: Draft; pieces: string[] } {
  const draft: Draft = { content: '', calls: [] };
  const pieces: string[] = [];

  for (const each of chunks) addChunk(draft, each, (it) => pieces.push(it));
  return { draft, pieces };
}

function opening(index: number, id: string, name: string): CallDelta {
  return { index, id, function: { name, arguments: '' } };
}

function more(index: number, text: string): CallDelta {
  return { index, function: { arguments: text } };
}

export const checks: Check[] = [
  check('Text is passed on piece by piece, and added up', adding, () => {
    const { draft, pieces } = addUp(
      chunk({ role: 'assistant', content: '' }),
      chunk({ content: 'It' }),
      chunk({ content: ' ' }),
      chunk({ content: null }),
      chunk({ content: 'rains.' }),
      chunk({}),
    );

    mustEqual(
      pieces.filter((piece) => piece !== ''),
      ['It', ' ', 'rains.'],
      'Call `onText` once for each piece, with only the new text.',
    );
    mustEqual(draft.content, 'It rains.', '`content` should be every piece.');
  }),

  check('The finish reason and the usage are kept', adding, () => {
    const usage = { prompt_tokens: 7, completion_tokens: 2, total_tokens: 9 };
    const { draft } = addUp(
      chunk({}, 'length'),
      { choices: [], usage },
      { ...chunk({}), usage: null },
    );

    mustEqual(
      draft.finish,
      'length',
      'Keep the finish reason. A later chunk without one must not erase it.',
    );
    mustEqual(
      draft.usage,
      usage,
      'Keep `usage` from the chunk that has it, though it has no choices.',
    );
    must(
      !addUp(chunk({ content: 'It is' })).draft.finish,
      'No finish reason came, so a cut stream would pass for a whole one.',
    );
  }),

  check('A call is put together from its deltas', joining, () => {
    const calls: ToolCall[] = [];

    addCallDelta(calls, { index: 0, id: 'a', function: { name: 'get_' } });
    addCallDelta(calls, { index: 0, function: { name: 'time' } });
    addCallDelta(calls, more(0, '{"city":'));
    addCallDelta(calls, { index: 0 });
    addCallDelta(calls, more(0, '"Oslo"}'));

    mustEqual(
      calls,
      [toolCall('get_time', { city: 'Oslo' }, 'a')],
      'Append the pieces of `name` and `arguments`, and keep the `id`.',
    );
  }),

  check('Two calls that take turns stay apart', adding, () => {
    const { draft } = addUp(
      chunk({ content: 'Looking.', tool_calls: [opening(0, 'a', 'sun')] }),
      chunk({ tool_calls: [opening(1, 'b', 'moon'), more(0, '{"city":')] }),
      chunk({ tool_calls: [more(1, '{}')] }),
      chunk({ tool_calls: [more(0, '"Oslo"}')] }),
    );

    mustEqual(
      draft.calls,
      [toolCall('sun', { city: 'Oslo' }, 'a'), toolCall('moon', {}, 'b')],
      'Pass on every delta of a chunk, and find its call by `delta.index`.',
    );
  }),

  check('It streams only when there is a listener', calling, async (given) => {
    const { server } = given;
    const pieces: string[] = [];
    server.always({ text: 'Let me look.', calls: [{ name: 'get_weather' }] });

    const request = { messages, tools: [fakeTool('get_weather')] };
    const streamed = await runLLM({
      ...request,
      onText: (text) => pieces.push(text),
    });
    const plain = await runLLM(request);

    must(sent(server, 1).stream, 'With `onText`, send `stream: true`.', {
      request: 1,
    });
    must(!sent(server, 2).stream, 'Without `onText`, do not stream.');
    must(
      sent(server, 1).stream_options?.include_usage,
      'A stream has no token counts unless you ask with `include_usage`.',
      { request: 1 },
    );
    must(sent(server, 1).tools, 'The streamed request lost its tools.', {
      request: 1,
    });

    mustEqual(
      pieces,
      ['Let', ' me', ' look.'],
      'Give `readStream` the request: it calls `onText` for you.',
    );
    mustEqual(
      streamed,
      plain,
      'Streamed or not, the reply should be the same.',
    );
  }),

  check('A streamed body is adapted too', calling, async ({ server }) => {
    server.play('Hello.');
    const stored = { ...user('Hi'), createdAt: 'today' };

    await runLLM({ messages: [stored], onText }).catch(() => undefined);
    must(
      !server.requests[0]?.refusal,
      'A field of our own reached the server. Stream the body that `adapt` gives.',
      { seen: server.requests[0]?.refusal },
    );
  }),

  check('A stream that fails is an error', calling, async ({ server }) => {
    const start = chunk({ content: 'It is' });
    server.play(
      overloaded,
      { events: [start, { error: { message: 'Upstream lost.' } }] },
      { events: [start], end: 'close' },
    );

    for (const when of ['at once', 'with an error event', 'by just ending']) {
      const error = await mustThrow(
        () => runLLM({ messages, onText }),
        `The stream failed ${when}, and that was passed off as an answer.`,
      );
      must(
        error.name === 'ModelError',
        `The stream failed ${when}, and the error did not go through ` +
          '`explain`. It must cover both the request and `readStream`.',
        { seen: show(error.message) },
      );
    }
  }),

  check('Ctrl-C ends a silent stream', calling, async ({ server }) => {
    const controller = new AbortController();
    const { signal } = controller;
    server.play({ events: [chunk({ content: 'It is' })], end: 'hang' });

    const waited = new Promise((resolve) => {
      signal.onabort = () => resolve(setTimeout(2000, 'hung', { ref: false }));
    });
    const call = runLLM({
      messages,
      signal,
      onText: () => setImmediate(() => controller.abort()),
    });

    mustEqual(
      await Promise.race([call.catch(() => 'ended'), waited]),
      'ended',
      'The request went on after the abort. Pass `{ signal }` when you stream.',
    );
  }),
];
