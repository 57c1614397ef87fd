import type { Memory, Message } from '../types.ts';
import { recentTurns } from './turns.ts';

/** A thread that is kept in a variable, and is gone when the program ends. */
export function tempMemory(start: Message[] = []): Memory {
  const log = [...start];
  let lastTurn: Promise<unknown> = Promise.resolve();

  return {
    async addMessages(messages: Message[]): Promise<void> {
      for (const message of messages) log.push(message);
    },

    async getMessages(): Promise<Message[]> {
      return recentTurns(log);
    },

    takeTurn<T>(work: () => Promise<T>): Promise<T> {
      const turn = lastTurn.then(work);
      lastTurn = turn.catch(() => undefined);

      return turn;
    },
  };
}
