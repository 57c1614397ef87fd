import { waitingIn } from '../../src/approval.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { toolsFor } from '../../src/network/members.ts';
import { runNetwork } from '../../src/network/network.ts';
import { researcher, writer } from '../../src/network/team.ts';
import { activities } from '../../src/workflow/activities.ts';
import { holiday } from '../../src/workflow/holiday.ts';

const members = [researcher, writer, activities, holiday];

await runTerminal({
  thread: 'network',
  respond: (turn) => runNetwork({ ...turn, members, user: turn.thread.user }),
  waiting: async (memory) =>
    waitingIn(await memory.getMessages(), toolsFor(members, { user: 'me' })),
});
