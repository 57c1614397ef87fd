import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Approval',
  goal: 'Pause before a risky call, and resume once a person has decided.',
  writes: { 'approval.ts': ['openCalls', 'approvalFor'], 'agent.ts': [] },
  gives: ['tools/notes.ts', 'tools/notebook.ts'],
  hints: [
    'Do not wait for the person inside the loop. Leave the call without a result and return. The next run finds it with `openCalls`, so the loop has to begin by acting, and ask afterwards.',
    "The model's last reply is `log.findLast((m) => m.role !== 'tool')`, if its role is `assistant`. In the loop, a decision has three values: `undefined` means wait, `true` means run, and anything else means no. Collect what waits in an array, and return `paused` only after trying every call.",
    `Move the old body into \`loop(options, memory)\`, and return \`memory.takeTurn(() => loop(options, memory), signal)\`. For each open call:

    const approval = approvalFor(call, tools);
    const decision = approval ? decisions[approval.id] : true;
    if (approval && decision === undefined) {
      pending.push(approval);
      continue;
    }

Then run it or refuse it, and save the result. Save each reply as \`withTickets(message)\`.`,
  ],
};
