import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'An agent network',
  goal: 'Share a task among specialists, with a router and a budget.',
  writes: {
    'network/delegate.ts': ['delegate'],
    'network/router.ts': ['chooseRoute'],
    'network/budget.ts': ['withBudget'],
  },
  gives: ['network/'],
  hints: [
    'You have built all three before. `delegate` is one run of an agent, `chooseRoute` is one call to `generateObject`, and `withBudget` is a wrapper round a model, like those of lesson 11.',
    'In `delegate`, an empty log means a first call: only then is the task the `userMessage`. In `withBudget`, open the ledger and add it up once, outside the function that you return. Inside it, check, call, count and save.',
    `In \`delegate\`:

    const memory = await openLog(user, ticket);
    const isNew = (await memory.getMessages()).length === 0;
    // runGuarded(agent.name, user, { userMessage: isNew ? task : undefined, ... })

In the function that \`withBudget\` returns:

    if (spent >= maxTokens) throw new OverBudget('The budget is spent.');
    const reply = await llm(request);
    const tokens = tokensOf(request, reply);
    spent += tokens;
    await ledger.save(randomUUID(), tokens);`,
  ],
};
