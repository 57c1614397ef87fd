// One person in one chat. Their messages and presses take turns, and hold up
// nobody else's.

import type { Message } from 'grammy/types';
import { openMemory } from '../../memory.ts';
import { openStore } from '../../store/store.ts';
import type { Thread } from '../../types.ts';
import { reportError } from '../command.ts';
import type { Turn } from '../terminal/app.ts';
import { judgePress, type Verdict } from './buttons.ts';
import { type Chat, type Line, openChat } from './chat.ts';
import { claim } from './claims.ts';
import { styled } from './format.ts';
import { type AskedQuestion, type Assistant, showTurn } from './turn.ts';

type TurnInput = Pick<Turn, 'userMessage' | 'decisions'>;

export interface Conversation {
  hear(message: Message, text: string): void;
  /** Gives the verdict at once, without waiting for the run that follows. */
  press(messageId: number, data: string): Promise<Verdict>;
  /** Interrupts the run under way, and those that are waiting their turn. */
  stop(): void;
  /** Resolves when all that has been asked for so far is done. */
  idle(): Promise<void>;
}

export function openConversation(
  assistant: Assistant,
  line: Line,
  { user, asker, chatId }: { user: string; asker: number; chatId: number },
): Conversation {
  const thread: Thread = { user, name: `telegram:${chatId}` };
  const memory = openMemory(thread);
  const askedKey = `question in ${thread.name}`;

  let queue = Promise.resolve();
  let controller = new AbortController();

  /** Runs `work` after all earlier work, with a chat for its answer. */
  function enqueue(
    messageId: number,
    work: (chat: Chat, signal: AbortSignal) => Promise<void>,
  ): void {
    const { signal } = controller;
    const chat = openChat(line, chatId, messageId);

    async function apologise(error: unknown): Promise<void> {
      reportError(error);

      const text = 'That failed. The terminal that runs me says why.';
      await chat.deliver(styled(text)).catch(() => undefined);
    }
    queue = queue.then(() => work(chat, signal)).catch(apologise);
  }

  async function run(
    input: TurnInput,
    chat: Chat,
    signal: AbortSignal,
  ): Promise<void> {
    const turn = { ...input, thread, signal };
    const asked = await showTurn(assistant, turn, { chat, asker });
    if (!asked) return;

    const store = await openStore();
    await store.updateRecord(user, askedKey, () => asked);
  }

  /** Text answers a question only if it was sent after that question was. */
  async function inputFrom(message: Message, text: string): Promise<TurnInput> {
    const store = await openStore();
    const asked = (await store.getRecord(user, askedKey)) as
      | AskedQuestion
      | undefined;

    const isAnswer =
      asked &&
      asked.messageId < message.message_id &&
      (await assistant.waiting(memory, user)).some(({ id }) => id === asked.id);

    return isAnswer
      ? { decisions: { [asked.id]: { answer: text } } }
      : { userMessage: text };
  }

  function hear(message: Message, text: string): void {
    enqueue(message.message_id, async (chat, signal) => {
      // After a crash, Telegram sends again what was not yet acknowledged.
      const name = `${thread.name} ${message.message_id} ${message.date}`;
      if (!(await claim({ user, name }))) return;

      await run(await inputFrom(message, text), chat, signal);
    });
  }

  function press(messageId: number, data: string): Promise<Verdict> {
    const judge = async (): Promise<Verdict> =>
      judgePress(data, asker, await assistant.waiting(memory, user));
    const first = judge();

    enqueue(messageId, async (chat, signal) => {
      // Two quick presses both pass at first. By its turn, the second is late.
      const verdict = (await first).ok ? await judge() : undefined;
      if (!verdict?.ok || signal.aborted) return;

      const { decisions } = verdict;
      const text = Object.values(decisions)[0] ? '✓ Allowed' : '✗ Declined';
      await chat.setButtons(messageId, [{ text, callback_data: data }]);

      await run({ decisions }, chat, signal);
    });

    return first;
  }

  function stop(): void {
    controller.abort();
    controller = new AbortController();
  }

  return { hear, press, stop, idle: () => queue };
}
