import { mainThread } from '../../config.ts';
import { openMemory } from '../../memory.ts';
import type { AgentResult, Pending } from '../../types.ts';
import { exitStatus, remark, warn } from '../command.ts';
import type { Session, Turn } from './app.ts';
import { askDecisions, howToDecide, showPending } from './decide.ts';
import { openView } from './view.ts';

type Request = Pick<Turn, 'userMessage' | 'decisions'>;

/** Sees a request through, asking the person as needed. Gives the status. */
export async function runTurn(
  session: Session,
  request: Request,
): Promise<number> {
  const result = await runUntilCtrlC(session, request);

  switch (result?.status) {
    case 'done':
      return exitStatus.done;
    case 'paused':
      return settlePending(session, result.pending);
    case 'stopped':
      warn(`Stopped: ${result.reason}`);
      return exitStatus.failed;
    default:
      remark('Interrupted.');
      return exitStatus.interrupted;
  }
}

/** Asks the person and carries on, or with no terminal, says how to. */
export async function settlePending(
  session: Session,
  pending: Pending[],
): Promise<number> {
  if (!session.ask) {
    for (const item of pending) showPending(item);

    const { name } = session.thread;
    const isUsual = name === (session.app.thread ?? mainThread.name);
    const where = isUsual ? '' : ` --thread ${JSON.stringify(name)}`;

    remark(`Waiting. ${howToDecide(pending, where)}`);
    return exitStatus.waiting;
  }

  const decisions = await askDecisions(pending, session.ask);
  if (decisions) return runTurn(session, { decisions });

  remark('Left waiting. A new message will cancel it.');
  return exitStatus.interrupted;
}

/** What an earlier run left waiting in the session's thread. */
export async function waitingFor(session: Session): Promise<Pending[]> {
  return (await session.app.waiting?.(openMemory(session.thread))) ?? [];
}

/** Undefined if Ctrl-C cut the run short. */
async function runUntilCtrlC(
  { app, thread }: Session,
  request: Request,
): Promise<AgentResult | undefined> {
  const controller = new AbortController();
  const { signal } = controller;

  const onCtrlC = (): void => {
    if (signal.aborted) process.exit(exitStatus.interrupted);
    controller.abort();
  };
  process.on('SIGINT', onCtrlC);

  const { onEvent, close } = openView();
  let result: AgentResult | undefined;

  try {
    const memory = openMemory(thread, (text) =>
      onEvent({ type: 'notice', text }),
    );
    result = await app.respond({ ...request, thread, memory, signal, onEvent });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    process.off('SIGINT', onCtrlC);
    close(result?.status === 'done' ? result.text : undefined);
  }

  return signal.aborted && result?.status !== 'done' ? undefined : result;
}
