import { openStore } from '../../store/store.ts';
import { oneLine } from '../../text/plain.ts';
import { remark } from '../command.ts';
import { checkThreadName } from '../flags.ts';
import type { Session, SlashCommand } from './app.ts';
import { settlePending, waitingFor } from './turn.ts';

const builtIn: Record<string, SlashCommand> = {
  help: { help: 'show this list', run: showHelp },
  new: { help: 'start a new thread', run: startThread },
  threads: { help: 'list your threads', run: showThreads },
  thread: { help: 'go to a thread: /thread NAME', run: goToThread },
};

const slashCommand = /^\/(\w+)(?: +(.*))?$/;

export function isKnownCommand(session: Session, line: string): boolean {
  return commandsOf(session).has(slashCommand.exec(line)?.[1] ?? '');
}

/** Runs a line such as `/new`. False if the line is an ordinary message. */
export async function runSlashCommand(
  session: Session,
  line: string,
): Promise<boolean> {
  const [, name, argument = ''] = slashCommand.exec(line) ?? [];
  if (name === undefined) return false;

  const command = commandsOf(session).get(name);
  if (command) await command.run(session, argument);
  else remark(`There is no /${name}. Try /help.`);

  return true;
}

/** Asks about anything that an earlier run left waiting in the thread. */
export async function pickUpThread(session: Session): Promise<void> {
  const pending = await waitingFor(session);

  if (pending.length > 0) await settlePending(session, pending);
}

function commandsOf(session: Session): Map<string, SlashCommand> {
  return new Map(Object.entries({ ...builtIn, ...session.app.commands }));
}

function showHelp(session: Session): void {
  for (const [name, { help }] of commandsOf(session)) {
    console.error(`/${name.padEnd(9)} ${help}`);
  }
  console.error('/exit      leave (or press Ctrl-D)');
  console.error('Ctrl-C     stop the turn; press it again to leave');
}

async function startThread(session: Session): Promise<void> {
  const store = await openStore();
  const threads = await store.listThreads(session.thread.user);

  let number = 1;
  while (threads.has(`chat-${number}`)) number++;

  await goToThread(session, `chat-${number}`);
}

async function goToThread(session: Session, name: string): Promise<void> {
  if (!name) return remark('Say which one: /thread NAME');

  session.thread = { ...session.thread, name: checkThreadName(name) };
  remark(`Now in thread ${name}.`);

  await pickUpThread(session);
}

async function showThreads({ thread }: Session): Promise<void> {
  const store = await openStore();
  const threads = await store.listThreads(thread.user);
  if (!threads.has(thread.name)) threads.set(thread.name, 0);

  for (const [name, size] of threads) {
    const marker = name === thread.name ? '*' : ' ';
    console.error(`${marker} ${oneLine(name)} (${size} messages)`);
  }
}
