import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Your first call',
  goal: 'Send messages to a model, and get its reply.',
  writes: { 'llm.ts': ['runLLM'] },
  gives: [
    'types.ts',
    'config.ts',
    'errors.ts',
    'cached.ts',
    'cachedByPlace.ts',
    'text/',
    'model/',
    'apps/command.ts',
    'apps/flags.ts',
  ],
  hints: [
    'There are three steps: `connect(request)`, one call to the SDK, and an object made from what comes back. Hover over `LLMReply` to see its shape.',
    '`create` takes two arguments: the body, which goes through `adapt`, and the options, where `signal` belongs. It returns a promise, so `.catch(explain)` goes on its end.',
    `The call is:

    const completion = await client.chat.completions
      .create(adapt({ model, messages }), { signal })
      .catch(explain);

Return \`tidy(completion)\` as the message. Read the counts with \`completion.usage?.prompt_tokens ?? 0\`, and likewise \`completion_tokens\`.`,
  ],
};
