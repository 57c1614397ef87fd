import type { Memory, Message } from '../types.ts';
import { openJournal } from '../workflow/journal.ts';

/**
 * A sub-agent's own conversation, kept in the journal under a ticket. It is the
 * user's data, but it is not one of their threads.
 */
export async function openLog(user: string, ticket: string): Promise<Memory> {
  const { entries, save } = await openJournal(user, `agent/${ticket}`);

  return {
    addMessages: (messages) => save(String(entries.size), messages),

    getMessages: async () =>
      Array.from(
        { length: entries.size },
        (_, index) => entries.get(String(index)) as Message[],
      ).flat(),

    // Whoever holds the ticket is already having their turn.
    takeTurn: (work) => work(),
  };
}
