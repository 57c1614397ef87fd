import { mainThread } from '../../config.ts';
import { listFaults } from '../../context/faults.ts';
import { describeProfile, readProfile } from '../../context/profile.ts';
import { readSummary } from '../../context/summary.ts';
import { countEmbedded } from '../../context/vectorStore.ts';
import { AgentError } from '../../errors.ts';
import { openStore } from '../../store/store.ts';
import { oneLine, plainText } from '../../text/plain.ts';
import { remark } from '../command.ts';
import type { Session, SlashCommand } from './app.ts';
import { isYes } from './decide.ts';

/** For `TerminalApp.commands`. */
export const memoryCommands: Record<string, SlashCommand> = {
  memory: { help: 'show what is kept about you', run: showMemory },
  forget: { help: 'delete all that is kept about you', run: askToForget },
};

async function showMemory({ thread: { user } }: Session): Promise<void> {
  const threads = await (await openStore()).listThreads(user);
  const conversations: string[] = [];

  for (const [name, size] of threads) {
    const { text, count } = await readSummary({ user, name });

    conversations.push(`${oneLine(name)}: ${size} messages`);
    if (text) {
      conversations.push(`  The first ${count}: ${oneLine(text, 2000)}`);
    }
  }

  const embedded = [...(await countEmbedded(user))].map(
    ([model, count]) => `${count} messages read by ${model}`,
  );

  show('Working memory', describeProfile(await readProfile(user)).split('\n'));
  show('Threads and their summaries', conversations);
  show('Recall', embedded);

  for (const fault of await listFaults(user)) remark(fault);
}

function show(title: string, lines: string[]): void {
  console.error(title);

  for (const line of lines.some(Boolean) ? lines : ['nothing yet']) {
    console.error(`  ${plainText(line)}`);
  }
}

async function askToForget(
  { thread: { user }, ask }: Session,
  argument: string,
): Promise<void> {
  // Whoever types "/forget my address" does not mean "and everything else".
  if (argument) return remark('/forget deletes everything, so type it alone.');

  if (!ask) {
    throw new AgentError(
      'Nothing was deleted. /forget asks first, so run it in a terminal.',
    );
  }

  const whose = user === mainThread.user ? 'your' : `of ${oneLine(user)}'s`;
  const reply = await ask(
    `Delete all ${whose} threads, summaries, vectors and working memory? ` +
      'This cannot be undone. [y/N] ',
  );
  if (!isYes(reply)) return remark('Nothing was deleted.');

  const { forget, listUsers } = await import('../../store/forget.ts');
  await forget(user);

  remark('Forgotten. Your notes are files, and are still in notes/.');

  // Some lessons keep what you type under a user of their own.
  const others = await listUsers();
  if (others.length > 0) {
    remark(
      `Still kept, under other users: ${oneLine(others.join(', '), 300)}. ` +
        'docs/memory.md says how to forget those.',
    );
  }
}
