import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Suspend and resume',
  goal: 'Keep a journal, so that a run can stop for a person and carry on.',
  writes: {
    'workflow/replay.ts': ['once', 'answerTo'],
    'workflow/runAsTool.ts': ['runAsTool'],
  },
  stubs: {
    once: `{
  // TODO: use the journal.
  return work();
}`,
    answerTo: `{
  // TODO: look for the answer.
  throw new Suspended([question.pending()]);
}`,
  },
  gives: ['workflow/', 'workflow/shipped.ts', 'apps/workflow/'],
  hints: [
    'None of these functions knows whether the run is new or resumed. Each looks at what it is handed (the journal, the decisions, the result) and acts on what it finds.',
    "In `once`, ask `journal.entries.has(path)`: a saved result can be `false` or `undefined`. In `answerTo`, a decision is `undefined`, `true`, `false` or `{ answer }`, and only the last can lead to a `return`. In `runAsTool`, the ticket is the run's id.",
    `The end of \`answerTo\`:

    const reading = await question.read(decision.answer);
    if (!reading.ok) throw new Suspended([question.pending(reading.problem)]);
    return reading.answer;

The start of \`runAsTool\`:

    const { ticket, ...rest } = options;
    const result = await startRun(workflow, args, { ...rest, runId: ticket });`,
  ],
};
