import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Any model',
  goal: 'Wait out a rate limit, and carry on with another model when one fails.',
  writes: {
    'model/retry.ts': ['withRetry'],
    'model/fallback.ts': ['withFallback'],
    'llmFor.ts': ['llmFor'],
  },
  gives: [
    'callModel.ts',
    'model/shown.ts',
    'model/responses.ts',
    'model/responsesInput.ts',
  ],
  hints: [
    'Both wrappers have one outline: return an async function that calls `watchRequest`, tries the model, and decides in the `catch`. Whenever you decide not to help, throw the same error again.',
    'Write `return await llm(request)`: without `await`, the `catch` never sees the failure. `retryAfterMs` can be 0, so choose the wait with `??`. In `llmFor`, take the first name off the list, and get the fallback by calling `llmFor` on the rest.',
    `In \`withRetry\`'s \`catch\`, once you know that the error is worth a retry:

    const ms = error.retryAfterMs ?? 1000 * 2 ** (attempt - 1);
    if (attempt === mostAttempts || ms > longestWaitMs) throw error;
    onNotice?.(\`\${error.summary} Trying again.\`);
    await wait(ms, request.signal);

In \`llmFor\`, one model is \`withRetry((request) => llm({ ...request, model }), options)\`.`,
  ],
};
