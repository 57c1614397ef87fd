import { withFallback } from '#agent/model/fallback.ts';
import { withRetry } from '#agent/model/retry.ts';
import {
  type Check,
  check,
  must,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import type { LLM } from '../../src/types.ts';
import { listChecks } from './listChecks.ts';
import { failing, fault, hello, mustAnswer, noWait } from './rig.ts';

const retrying = 'model/retry.ts withRetry';
const falling = 'model/fallback.ts withFallback';

async function mustPassOn(
  error: Error,
  wrap: (llm: LLM) => LLM,
  problem: string,
): Promise<void> {
  const thrown = await mustThrow(() => wrap(failing(error))(hello), problem);

  must(thrown === error, 'When you give up, throw the same error again.', {
    seen: String(thrown),
    expected: String(error),
  });
}

/** What both wrappers owe to the person at the screen. */
async function mustNotRepeat(wrap: (llm: LLM) => LLM): Promise<void> {
  const shown: string[] = [];
  const onText = (text: string): void => void shown.push(text);

  const flaky = failing(fault('server'));
  const cutOff: LLM = (request) => {
    if (flaky.asked.length === 0) request.onText?.('The answer is');
    return flaky(request);
  };
  await mustThrow(
    () => wrap(cutOff)({ ...hello, onText }),
    'Half an answer was on the screen, and a second one followed it. Send the watched request, and ask `canRepeat()`.',
  );

  const signal = AbortSignal.abort();
  await mustThrow(
    () => wrap(failing(fault('server')))({ ...hello, signal }),
    'The run was stopped, so do not ask again.',
  );

  // A good request, and then one that fails before it has shown anything.
  const [good, bad] = [failing(), failing(fault('server'))];
  const llm = wrap((request) => (good.asked.length ? bad : good)(request));
  await llm({ ...hello, onText });
  await mustAnswer(
    llm,
    'This request has shown nothing, so it can be repeated.',
    {
      ...hello,
      onText,
    },
  );
  mustEqual(shown, ['The answer is', 'Hi', 'Hi'], 'Text must reach `onText`.');
}

const retried = (llm: LLM): LLM => withRetry(llm, { wait: noWait });
const backed = (llm: LLM): LLM => withFallback(llm, failing());

export const checks: Check[] = [
  check('A fault that tends to pass is retried', retrying, async () => {
    for (const kind of ['rate-limit', 'server', 'slip'] as const) {
      await mustAnswer(
        retried(failing(fault(kind))),
        `A '${kind}' fault should be retried. Is the call awaited inside the \`try\`?`,
      );
    }
  }),

  check('Any other error is not', retrying, async () => {
    for (const kind of ['credit', 'key', 'context', 'request'] as const) {
      const problem = `Waiting cannot cure a '${kind}' fault.`;
      await mustPassOn(fault(kind), retried, problem);
    }
    await mustPassOn(new TypeError('A bug'), retried, 'Do not retry a bug.');
  }),

  check('It says that it waits, then waits', retrying, async () => {
    const { signal } = new AbortController();
    const log: unknown[] = [];
    const waits: number[] = [];
    const model = failing(fault('rate-limit', 7000), fault('rate-limit', 0));

    await withRetry(model, {
      onNotice: (text) => log.push(text.includes('A rate-limit') || text),
      async wait(ms, given): Promise<void> {
        waits.push(ms);
        await new Promise(setImmediate);
        log.push({ ms, asked: model.asked.length, stops: given === signal });
      },
    })({ ...hello, signal });

    must(
      waits[0] !== 7000 || !waits[1],
      'A `retryAfterMs` of 0 counts as given. Use `??`, not `||`.',
    );
    mustEqual(
      log.map((entry) => (entry === true ? 'notice' : entry)),
      [
        ...['notice', { ms: 7000, asked: 1, stops: true }],
        ...['notice', { ms: 0, asked: 2, stops: true }],
      ],
      "Give `onNotice` the error's `summary`, then await `wait` with the provider's `retryAfterMs` and the signal.",
    );
  }),

  check('It backs off, and knows when to stop', retrying, async () => {
    const waits: number[] = [];
    const wait = async (ms: number): Promise<void> => void waits.push(ms);
    const model = failing(fault('server'), fault('server'), fault('server'));

    await mustThrow(
      () => withRetry(model, { wait })(hello),
      'Give up when the third attempt fails.',
    );
    mustEqual(waits, [1000, 2000], 'Wait 1 second, then 2, and no more.');

    const tomorrow = fault('rate-limit', 86_400_000);
    await mustPassOn(tomorrow, retried, 'Do not sit out a wait of a day.');
  }),

  check('It needs no options', retrying, async () => {
    const llm = withRetry(failing(fault('server', 20)));
    const start = performance.now();

    await mustAnswer(
      llm,
      'With no `wait` and no `onNotice`, it must still retry.',
    );
    must(
      performance.now() - start >= 10,
      'It did not wait. Without `options.wait`, use `sleep`.',
    );
  }),

  check('Each request has its own attempts', retrying, async () => {
    const model = failing(...Array(9).fill(fault('server')));
    const llm = retried(model);

    await llm(hello).catch(() => undefined);
    await llm(hello).catch(() => undefined);
    mustEqual(
      model.asked.length,
      6,
      'Two requests get three attempts each. Count them inside the function that you return.',
    );
  }),

  check('A retry repeats nothing', retrying, () => mustNotRepeat(retried)),

  check('The second model answers if the first fails', falling, async () => {
    const error = fault('credit');
    const second = failing();
    const told: unknown[] = [];
    const llm = withFallback(failing(error), second, (why) => told.push(why));

    await mustAnswer(llm, 'The first model failed, so ask the second.');
    mustEqual(second.asked, [hello], 'Give the second model the same request.');
    mustEqual(told, [error], 'Never switch in silence: call `onSwitch`.');

    await llm(hello);
    mustEqual(second.asked.length, 1, 'Each request tries `first` first.');

    for (const kind of ['key', 'unreachable', 'rate-limit'] as const) {
      await mustAnswer(
        backed(failing(fault(kind))),
        `Another model can help with a '${kind}' fault.`,
      );
    }
  }),

  check('A bug or a bad request is not hidden', falling, async () => {
    await mustPassOn(new TypeError('A bug'), backed, 'A bug must be thrown.');

    for (const kind of ['context', 'format'] as const) {
      const problem = `A '${kind}' fault is for the caller to mend. Throw it.`;
      await mustPassOn(fault(kind), backed, problem);
    }
  }),

  check('A fallback repeats nothing', falling, () => mustNotRepeat(backed)),

  ...listChecks,
];
