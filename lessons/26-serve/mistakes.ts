import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'ends with the run, before its last events are read',
    file: 'runs/follow.ts',
    replace: 'if (!progress) return;',
    with: 'if (!progress || isOver(progress.status)) return;',
    says: 'A run that is over still has events',
  },
  {
    name: 'ends when it has caught up',
    file: 'runs/follow.ts',
    replace: 'await waitForEvent(id, seen, signal);',
    with: 'return;',
    says: 'The run is not over',
  },
  {
    name: 'sends events with no id',
    file: 'apps/server/live.ts',
    replace: 'id: String(event.number), ',
    with: '',
    says: "Give each event's number as its `id`",
  },
  {
    name: 'starts from the top for a client that reconnects',
    file: 'apps/server/live.ts',
    replace: 'follow(run.id, seen,',
    with: 'follow(run.id, 0,',
    says: 'The client said that it had event 2',
  },
  {
    name: 'does not wait for a write',
    file: 'apps/server/live.ts',
    replace: 'await stream.writeSSE',
    with: 'stream.writeSSE',
    says: 'Await each `writeSSE`',
  },
];
