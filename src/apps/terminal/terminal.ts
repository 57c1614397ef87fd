import { limits, mainThread } from '../../config.ts';
import { AgentError, UsageError } from '../../errors.ts';
import { exitStatus, remark, runCommand } from '../command.ts';
import { readFlags } from '../flags.ts';
import type { Session, TerminalApp } from './app.ts';
import { chat } from './chat.ts';
import { isKnownCommand, runSlashCommand } from './commands.ts';
import { openKeyboard } from './keyboard.ts';
import { runTurn, waitingFor } from './turn.ts';

/** Runs an app as a chat, or for one turn if it is given a message. */
export function runTerminal(app: TerminalApp): Promise<never> {
  return runCommand(async () => {
    const { message, thread, decision, resume } = readFlags();
    const hasTerminal = process.stdin.isTTY && process.stderr.isTTY;

    const session: Session = {
      app,
      thread: { ...mainThread, name: thread ?? app.thread ?? mainThread.name },
      ask: hasTerminal ? askOnce : undefined,
    };

    if (resume) return runTurn(session, {});
    if (decision !== undefined) return decideWaiting(session, decision);
    if (message === undefined && process.stdin.isTTY) return chat(session);

    if (message && isKnownCommand(session, message.trim())) {
      return runOneSlashCommand(session, message.trim());
    }

    return runTurn(session, { userMessage: message ?? (await readPipe()) });
  });
}

/** Decides only what is waiting now. A later call needs its own decision. */
async function decideWaiting(session: Session, yes: boolean): Promise<number> {
  const pending = await waitingFor(session);

  if (pending.length === 0) {
    throw new AgentError(`Nothing is waiting in ${session.thread.name}.`);
  }
  if (yes && pending.every((item) => item.question)) {
    throw new AgentError('That needs an answer. Open the chat to give one.');
  }

  const decisions = Object.fromEntries(pending.map(({ id }) => [id, yes]));
  return runTurn(session, { decisions });
}

async function runOneSlashCommand(
  session: Session,
  line: string,
): Promise<number> {
  const before = session.thread.name;
  await runSlashCommand(session, line);

  const { name } = session.thread;
  if (name !== before) {
    remark(`To talk there, add --thread ${JSON.stringify(name)} each time.`);
  }
  return exitStatus.done;
}

function askOnce(question: string): Promise<string | undefined> {
  const keyboard = openKeyboard();

  return keyboard.ask(question).finally(keyboard.close);
}

/** All that was piped in is one message. */
async function readPipe(): Promise<string> {
  let text = '';

  for await (const piece of process.stdin.setEncoding('utf8')) {
    text += piece;

    // The blank space round a message is no part of it, but must end somewhere.
    const most = limits.messageCharacters;
    if (text.trim().length > most || text.length > 2 * most) {
      throw new AgentError(
        `A message can have up to ${most} characters. Send a shorter one.`,
      );
    }
  }

  if (!text.trim()) throw new UsageError('There is no message to answer.');
  return text.trim();
}
