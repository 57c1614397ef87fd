import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { mainThread } from '../../src/config.ts';
import { asTools } from '../../src/network/members.ts';
import { runNetwork } from '../../src/network/network.ts';
import { researcher, writer } from '../../src/network/team.ts';
import { getTime } from '../../src/tools/time.ts';
import { workflows } from '../../src/workflow/shipped.ts';

const { user } = mainThread;
const members = [researcher, writer, ...workflows, getTime];

// With `once`, the router picks one member, and its result is the answer.
const rules = { once: false, maxSteps: 8, maxTokens: 100_000 };

await runTerminal({
  thread: 'lesson-21',
  respond: (turn) => runNetwork({ ...turn, ...rules, members, user }),
  waiting: async (memory) =>
    waitingIn(await memory.getMessages(), asTools(members, { user })),
});
