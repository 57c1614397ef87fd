import { fitWindow, withWindow } from '#agent/context/window.ts';
import { runLLM } from '#agent/llm.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import {
  assistant,
  calling,
  fakeTool,
  result,
  sent,
  textsOf,
  toolCall,
  user,
} from '../../course/check/props.ts';
import { contextTooLong, wrongKey } from '../../course/practice/faults.ts';
import { fewerTokens } from '../../src/context/budget.ts';
import { countTokens } from '../../src/context/tokens.ts';
import type { Message } from '../../src/types.ts';
import { spy } from './rig.ts';
import { summaryChecks } from './summaryChecks.ts';

const fitting = 'context/window.ts fitWindow';
const wrapping = 'context/window.ts withWindow';

const system: Message = { role: 'system', content: 'Be brief.' };
const roomy = { messages: 20, tokens: 10_000 };
const padding = 'word '.repeat(200);

/** A system message, `count` finished turns, and a new question. */
function chat(count: number, extra = ''): Message[] {
  const turns = Array.from({ length: count }, (_, n) => [
    user(`Q${n + 1}`),
    assistant(`A${n + 1}${extra}`),
  ]);

  return [system, ...turns.flat(), user('Now')];
}

export const checks: Check[] = [
  check('The window holds the newest turns, in order', fitting, () => {
    const messages = chat(9);
    const window = fitWindow({ messages }, { ...roomy, messages: 5 });

    mustEqual(
      textsOf(window),
      ['Be brief.', 'Q8', 'A8', 'Q9', 'A9', 'Now'],
      'With room for 5 messages, send the system message and the newest 5.',
    );
    mustEqual(
      messages,
      chat(9),
      "Leave the request's own messages as they are.",
    );
  }),

  check('A turn is kept whole, or not at all', fitting, () => {
    const call = toolCall('get_time');
    const turn = [user('Time?'), calling(call), result('call_1', 'Noon')];
    const messages = [system, ...turn, assistant('It is noon.'), user('Now')];

    mustEqual(
      textsOf(fitWindow({ messages }, { ...roomy, messages: 3 })),
      ['Be brief.', 'Now'],
      'Cut only between turns. A result without its call is refused with a 400.',
    );
  }),

  check('The window stops at the first turn that is too big', fitting, () => {
    const big = [user('Big'), assistant(padding)];
    const messages = [...chat(1).slice(0, -1), ...big, user('Now')];

    mustEqual(
      textsOf(fitWindow({ messages }, { ...roomy, tokens: 100 })),
      ['Be brief.', 'Now'],
      'Stop at the first turn that does not fit. To skip it would leave a hole in the conversation.',
    );
  }),

  check('The system message and the tools count as tokens', fitting, () => {
    const tools = [fakeTool('get_time')];
    const messages = chat(3);
    const tokens = countTokens(messages, tools);
    const sizeWith = (tokens: number): number =>
      fitWindow({ messages, tools }, { ...roomy, tokens }).length;

    mustEqual(sizeWith(tokens), 8, 'A request that just fits should go whole.');
    mustEqual(
      sizeWith(tokens - 1),
      6,
      'This request is one token over, so one turn must go. Count the system message and the tools too.',
    );
  }),

  check('The turn in progress is always sent', fitting, () => {
    const call = toolCall('read_note');
    const turn = [user('Read it'), calling(call), result('call_1', padding)];
    const budget = { messages: 2, tokens: 150 };
    const window = fitWindow({ messages: [system, ...turn] }, budget);

    mustEqual(window.length, 4, 'Keep every message of the last turn.');
    must(
      countTokens(window) <= budget.tokens,
      'The last turn is over the budget. Pass it through `shorten`.',
      { seen: `${countTokens(window)} tokens`, expected: 'at most 150' },
    );
  }),

  check('The wrapper changes only the messages', wrapping, async () => {
    const { llm, requests } = spy();
    const { signal } = new AbortController();
    const rest = { tools: [fakeTool('get_time')], signal, onText: () => {} };

    const reply = await withWindow(llm)({ messages: chat(30), ...rest });
    const { messages, ...others } = requests[0] ?? {};

    mustEqual(messages?.length, 20, 'Send the model only the window.');
    mustEqual(others, rest, 'Pass on the rest of the request as it came.');
    mustEqual(reply?.message.content, 'Gist', "Return the model's reply.");
  }),

  check('Too long means try half', wrapping, async ({ server }) => {
    const llm = withWindow(runLLM, roomy);
    const request = { messages: chat(8, padding) };
    server.play(contextTooLong, 'Yes.', 'Again.');

    await llm(request).catch((error) => {
      must(
        error?.kind !== 'context',
        'Catch the error and try again. Did you `await` inside the `try`?',
      );
      throw error;
    });

    const [first, second] = [1, 2].map((n) => sent(server, n).messages.length);
    must(
      Number(second) <= 10,
      'Request 2 should be about half of request 1. Go by the messages that you sent, not the budget.',
      { seen: `${first} messages, then ${second}`, expected: '18, then 8' },
    );

    await llm(request);
    mustEqual(
      sent(server, 3).messages.length,
      first,
      'A new request should start from the full budget again.',
    );
  }),

  check('Only the turns are halved', wrapping, async ({ server }) => {
    const tool = fakeTool('get_time');
    tool.definition.function.description = padding.repeat(3);
    const request = { messages: chat(8, padding), tools: [tool] };
    server.play(contextTooLong, 'Yes.');

    await withWindow(runLLM, roomy)(request);

    const tokens = fewerTokens(request.messages, request.tools);
    mustEqual(
      sent(server, 2).messages.length,
      fitWindow(request, { ...roomy, tokens }).length,
      'Request 2 has the wrong number of messages. The tools cannot shrink: pass them to `fewerTokens`, with the messages.',
    );
  }),

  check('It gives up in the end', wrapping, async ({ server }) => {
    const ask = () => withWindow(runLLM)({ messages: chat(8, padding) });

    server.play(...Array(6).fill(contextTooLong), 'Yes.');
    await mustThrow(ask, 'After `retries` smaller requests, throw the error.');
    mustEqual(
      server.requests.length,
      6,
      'Make the first request, and then `retries` smaller ones.',
    );

    server.reset();
    server.play(wrongKey, 'Yes.');
    await mustThrow(ask, 'Retry only if `isTooLong(error)`. Throw any other.');
  }),

  ...summaryChecks,
];
