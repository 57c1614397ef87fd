import type { Mistake } from '../../course/lessons/lesson.ts';

export const mistakes: Mistake[] = [
  {
    name: 'sends the task again on resume',
    file: 'network/delegate.ts',
    replace: 'isNew ? task : undefined',
    with: 'task',
    says: 'a new message cancels the call',
  },
  {
    name: "passes the sub-agent's events on as they are",
    file: 'network/delegate.ts',
    replace: 'relay(name, onEvent)',
    with: 'onEvent',
    says: "taken for the caller's own",
  },
  {
    name: 'gives the router no way to finish',
    file: 'network/router.ts',
    replace: "[...names, 'done']",
    with: 'names',
    says: 'and `done`',
  },
  {
    name: 'keeps the count only in memory',
    file: 'network/budget.ts',
    replace: 'await ledger.save(randomUUID(), tokens);',
    with: '',
    says: 'After a restart',
  },
  {
    name: 'saves the running total as a cost',
    file: 'network/budget.ts',
    replace: 'randomUUID(), tokens)',
    with: 'randomUUID(), spent)',
    says: 'not the running total',
  },
  {
    name: 'believes a server that reports no usage',
    file: 'network/budget.ts',
    replace: '= tokensOf(request, reply)',
    with: '= reply.usage.inputTokens + reply.usage.outputTokens',
    says: 'Count with `tokensOf`',
  },
];
