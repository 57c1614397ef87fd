import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { serve } from '../providers/serve.ts';
import {
  call,
  calls,
  callsIn,
  D,
  F,
  plain,
  ran,
  says,
  streamed,
  tools,
} from './streamFixtures.ts';

const server = await serve();

const usage = { prompt_tokens: 7, completion_tokens: 2 };
const oslo = '{"city":"Oslo"}';
const lima = '{"city":"Lima"}';

function stream(events, end = 'done', request = {}) {
  server.play({ events, end });
  return streamed(request);
}

describe('a stream', () => {
  test('is the same request and the same reply as a plain call', async () => {
    server.always({
      text: 'Let me look.',
      calls: [{ name: 'weather', args: oslo }, { name: 'clock' }],
    });
    const { pieces, ...reply } = await streamed();

    expect(pieces).toEqual(['Let', ' me', ' look.']);
    expect(reply).toStrictEqual(await plain());
    expect(reply.usage.outputTokens).toBeGreaterThan(0);
    expect(server.requests[0].body).toEqual({
      ...server.requests[1].body,
      stream: true,
      stream_options: { include_usage: true },
    });
  });

  test('may have chunks with no choices and choices with no delta', async () => {
    const reply = await stream([
      { choices: [], prompt_filter_results: [{ prompt_index: 0 }] },
      ': OPENROUTER PROCESSING\n\n',
      'event: ping\ndata: ping\n\n',
      'data:\n\n',
      D({ content: 'Hi', tool_calls: null }),
      F('stop'),
      { usage },
      { choices: [{ index: 0, finish_reason: null }], usage: null },
    ]);

    expect(reply.message.content).toBe('Hi');
    expect(reply.usage).toEqual({ inputTokens: 7, outputTokens: 2 });
  });

  test('loses nothing that comes beside a piece of text', async () => {
    const reply = await stream([
      { id: 'a', created: 1, ...says('It'), usage: null, obfuscation: 'x' },
      { ...says(' is'), usage },
      says(' "cold"\n'),
    ]);
    expect(reply.pieces).toEqual(['It', ' is', ' "cold"\n']);
    expect(reply.usage.inputTokens).toBe(7);

    const failed = { ...says('It'), error: 'upstream lost' };
    await expect(stream([failed])).rejects.toThrow(/upstream lost/);
  });

  test('keeps "length" when a later chunk has no finish reason', async () => {
    const events = [says('Hi'), F('length'), F(null), F('')];
    await expect(stream(events)).rejects.toThrow(/ran out of room/);
  });

  test('takes usage from where Groq puts it', async () => {
    const reply = await stream([
      says('Hi'),
      { ...F('stop'), x_groq: { usage } },
    ]);
    expect(reply.usage.inputTokens).toBe(7);
  });

  test('shows no thinking, even when its tags are split', async () => {
    const reply = await stream([
      ...['<th', 'ink>hm</th', 'ink>\n', '\nHel', 'lo'].map(says),
      F('stop'),
    ]);

    expect(reply.pieces).toEqual(['Hel', 'lo']);
    expect(reply.message).toMatchObject({ content: 'Hello', reasoning: 'hm' });
  });

  test('joins the pieces of a block of reasoning details', async () => {
    const block = { type: 'reasoning.text', index: 0 };
    const sealed = { type: 'reasoning.encrypted', data: 'e30=', index: 0 };
    const pieces = [
      { ...block, text: 'Let me', signature: '' },
      { ...block, text: ' think' },
      { ...block, signature: 'c2ln' },
      sealed,
      sealed,
    ];
    const { message } = await stream([
      ...pieces.map((piece) => D({ reasoning_details: [piece] })),
      says('Hi'),
    ]);

    expect(message.replay.message.reasoning_details).toEqual([
      { ...block, text: 'Let me think', signature: 'c2ln' },
      sealed,
      sealed,
    ]);
  });
});

describe('tool-call deltas', () => {
  const a = { id: 'a' };
  const b = { id: 'b' };
  const at = (index, id) => ({ index, id });

  test.each([
    ['have no index', [call('weather', oslo, a), call('weather', lima, b)]],
    ['have no index or id', [call('weather', oslo), call('weather', lima)]],
    [
      'all have index 0',
      [call('weather', oslo, at(0, 'a')), call('weather', lima, at(0, 'b'))],
    ],
    [
      'share an index and an id',
      [call('weather', oslo, at(0, 'a')), call('weather', lima, at(0, 'a'))],
    ],
    [
      'start at index 1',
      [call('weather', oslo, at(1, 'a')), call('weather', lima, at(5, 'b'))],
    ],
    [
      'take turns, known only by id',
      [
        call('weather', '{"city":', a),
        call('weather', '{"city":', b),
        call(null, '"Oslo"}', a),
        call(null, '"Lima"}', b),
      ],
    ],
    [
      'have a new id on every piece',
      [
        call('weather', '{"city":', at(0, 'a')),
        call('', '"Oslo"}', at(0, 'c')),
        call('weather', lima, at(1, 'b')),
      ],
    ],
    [
      'send a finished call again',
      [
        call('weather', oslo, at(0, 'a')),
        call('weather', lima, at(1, 'b')),
        call('weather', lima, at(1, 'b')),
      ],
    ],
  ])('make two calls when they %s', async (_, deltas) => {
    const expected = [`weather ${oslo}`, `weather ${lima}`];

    const apart = deltas.map((delta) => calls(delta));
    expect(callsIn(await stream([...apart, F('stop')]))).toEqual(expected);

    const together = calls(...deltas);
    expect(callsIn(await stream([together, F('stop')]))).toEqual(expected);
  });

  test('may have no arguments at all', async () => {
    const reply = await stream([
      calls({ function: { name: 'clock' } }),
      calls({ function: { name: 'news' } }),
      F('tool_calls'),
    ]);
    expect(callsIn(reply)).toEqual(['clock {}', 'news {}']);
  });

  test('may bring a signature in a delta of its own', async () => {
    const extra_content = { google: { thought_signature: 'c2ln' } };
    const { message } = await stream([
      calls(call('clock', '{}', a)),
      calls({ extra_content }),
      calls(call('news', '{}', b)),
      F('stop'),
    ]);
    expect(message.replay.calls).toEqual({ a: { extra_content } });
  });
});

describe('the end of a stream', () => {
  const line = (chunk) => `data: ${JSON.stringify(chunk)}`;
  const groq = { code: 'tool_use_failed', message: 'No', status_code: 400 };
  const lost = { message: 'upstream lost' };

  test.each([
    ['the server closes it', [], 'close', 'server'],
    ['the connection drops', [], 'drop', 'server'],
    ['half an event is the last', ['data: {"cho'], 'close', 'server'],
    ['an event is not JSON', ['data: {"cho\n\n', F('stop')], 'done', 'garbled'],
    [
      'an error comes',
      [`event: error\n${line({ error: groq })}\n\n`],
      'done',
      'slip',
    ],
    [
      'an error is bare text',
      ['event: error\ndata: Oops\n\n'],
      'done',
      'server',
    ],
    [
      'an error has its own line',
      [`error: ${JSON.stringify(lost)}\n\n`],
      'done',
      'server',
    ],
    [
      'a choice has an error',
      [{ choices: [{ error: lost }] }],
      'done',
      'server',
    ],
    [
      'an error follows the finish',
      [F('stop'), { error: lost }],
      'done',
      'server',
    ],
  ])('saves and runs nothing if %s', async (_, last, end, kind) => {
    const memory = tempMemory();
    const events = [says('It is'), calls(call('clock', '{}')), ...last];
    server.play({ events, end });
    ran.length = 0;

    await expect(
      runAgent({ userMessage: 'Hi', tools, memory, onEvent() {} }),
    ).rejects.toMatchObject({ name: 'ModelError', kind });

    expect(ran).toEqual([]);
    expect(await memory.getMessages()).toEqual([]);
  });

  test('is a cut if nothing but comments came', async () => {
    await expect(stream([': wait\n\n'], 'close')).rejects.toThrow(/cut off/);
  });

  test.each([
    ['a finish reason and no [DONE]', [F('stop')], 'close'],
    ['a finish reason and a dropped connection', [F('stop')], 'drop'],
    ['a finish reason and no blank line', [line(F('stop'))], 'close'],
    ['[DONE] and no finish reason', [], 'done'],
    ['[DONE] and a connection left open', ['data: [DONE]\n\n'], 'hang'],
  ])('is whole with %s', async (_, last, end) => {
    const { message } = await stream([says('Hi'), ...last], end);
    expect(message.content).toBe('Hi');
  });

  test('comes at once when the run is stopped, and ends the request', async () => {
    const controller = new AbortController();
    const memory = tempMemory();
    const events = [];
    server.play({ events: [says('One'), says(' two')], end: 'hang' });

    const result = await runAgent({
      userMessage: 'Count',
      tools,
      memory,
      signal: controller.signal,
      onEvent(event) {
        events.push(event);
        controller.abort();
      },
    });

    expect(result.status).toBe('stopped');
    expect(events).toEqual([{ type: 'text', text: 'One' }]);
    expect(await memory.getMessages()).toEqual([]);
    await expect
      .poll(() => server.requests[0].aborted, { timeout: 60_000 })
      .toBe(true);
  });

  test('ends the request when the listener throws', async () => {
    const onText = () => {
      throw new Error('Enough');
    };

    await expect(stream([says('Hi')], 'hang', { onText })).rejects.toThrow(
      'Enough',
    );
    await expect
      .poll(() => server.requests[0].aborted, { timeout: 60_000 })
      .toBe(true);
  });
});

describe('--wire', () => {
  function watchWire() {
    vi.stubEnv('AGENT_WIRE', '1');
    const spy = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => spy.mockRestore());

    return () => spy.mock.calls.join('\n');
  }

  test('prints each event, even of a stream that was cut', async () => {
    const printed = watchWire();
    const events = [says('It'), says(' is\x9b2J')];
    await expect(stream(events, 'close')).rejects.toThrow(/cut off/);

    expect(printed()).toContain(`data: ${JSON.stringify(says('It'))}\n`);
    expect(printed()).toContain('" is');
    expect(printed()).not.toContain('\x9b');
  });

  test('prints no part of a key that is spread over events', async () => {
    vi.stubEnv('SOME_KEY', 'ZZZ-QQQ-XXX');
    const printed = watchWire();

    const args = (index, text) => calls(call('clock', text, { index }));
    const { message } = await stream([
      ...['Use', ' ZZZ', '-QQ', 'Q-XXX or ZZZ-Q', 'QQ-XXX', ' now'].map(says),
      args(0, '{"city":"ZZZ-Q'),
      args(1, '{}'),
      args(0, 'QQ-XXX"}'),
      F('stop'),
    ]);

    expect(message.content).toBe('Use ZZZ-QQQ-XXX or ZZZ-QQQ-XXX now');
    expect(printed()).toMatch(/"Use".*\[secret\].*" now"/s);
    expect(printed()).not.toMatch(/ZZ|QQ|XX/);
  });
});
