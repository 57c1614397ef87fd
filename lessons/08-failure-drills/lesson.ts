import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Failure drills',
  goal: 'Survive being cut off at any moment, and never repeat a risky call.',
  writes: {
    'recovery.ts': ['closeOpenCalls', 'startedResult'],
    'agent.ts': [],
  },
  gives: [],
  reusesOpening: true,
  hints: [
    'At each `await` in your loop, ask what the log holds if the process dies there, and what the next run will make of it. The checks take the drills in the order of the lesson.',
    '`closeOpenCalls` maps `openCalls(log)` to `toolResult(call, text)`. `startedResult` is a `toolResult` with `status` added. In `runAgent`, write `return await` inside the `try`: without the `await`, the `catch` never sees the error.',
    `The edits to \`agent.ts\`, from top to bottom:

    if (signal?.aborted) return { status: 'stopped', reason: 'Interrupted.' }; // in a catch
    for (const closing of closeOpenCalls(log, tools)) await save(closing);
    messages: [{ role: 'system', content: system }, ...validHistory(log)],
    const mustAsk = approval && !resultOf(log, call);
    if (approval) await save(startedResult(call)); // just before runTool
    pending.push(...(result.pending ?? [])); // just after it

Call \`signal?.throwIfAborted()\` before each call is settled and before each request.`,
  ],
};
