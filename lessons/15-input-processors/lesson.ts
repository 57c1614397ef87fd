import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Input processors',
  goal: 'Clean, judge and rewrite a message before the agent sees it.',
  writes: {
    'guardrails/context.ts': ['withInstructions'],
    'guardrails/input.ts': ['withInputProcessors'],
    'guardrails/tutor/judge.ts': ['topicJudge'],
  },
  gives: ['guardrails/guard.ts', 'guardrails/tutor/'],
  hints: [
    'Both wrappers return `async (options) => …`, and end by calling `agent` with the same options and one of them changed. For the judge, read `guardrails/tutor/enhancer.ts`: it has the same shape.',
    'Keep the message in `let text`, and go through the processors with `for…of`, since each needs the answer of the one before. `runGuard` throws when a processor says stop, so put the loop in a `try` whose `catch` returns `stoppedBy(error)`.',
    `Return \`agent(options)\` at once if there is no message. Otherwise start from \`userSays(options.userMessage).content\`, and for each processor:

    const current = { ...options, userMessage: text };
    text = await runGuard(() => processor(text, current), options.signal);

Stop if \`text\` is now blank. The judge ends with \`object.relevant ? text : { stop: object.reason }\`.`,
  ],
};
