import { chalkStderr } from '../../text/colour.ts';
import { exitStatus, remark, reportError } from '../command.ts';
import type { Session } from './app.ts';
import { pickUpThread, runSlashCommand } from './commands.ts';
import { openKeyboard } from './keyboard.ts';
import { runTurn } from './turn.ts';

/** Talks with the person until they leave. Gives the exit status. */
export async function chat(session: Session): Promise<number> {
  const keyboard = openKeyboard(() => process.emit('SIGINT'));
  session.ask = keyboard.ask;

  let ctrlCs = 0;
  process.on('SIGINT', () => {
    if (++ctrlCs >= 2) process.exit(exitStatus.interrupted);
  });

  remark(`Thread ${session.thread.name}. Type /help for commands.`);
  await pickUpThread(session).catch(reportError);

  while (true) {
    if (ctrlCs > 0) remark('Press Ctrl-C again to leave.');

    console.error();
    const line = await keyboard.readMessage(chalkStderr.bold.blue('you › '));
    if (line === undefined && keyboard.isClosed()) break;
    if (line === undefined) continue;

    ctrlCs = 0;
    if (/^\/exit( |$)/.test(line.trim())) break;
    if (line.trim() !== '') await handleLine(session, line).catch(reportError);
  }

  keyboard.close();
  return exitStatus.done;
}

async function handleLine(session: Session, line: string): Promise<void> {
  const wasCommand = await runSlashCommand(session, line.trim());

  if (!wasCommand) await runTurn(session, { userMessage: line });
}
