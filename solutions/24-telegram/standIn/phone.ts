// A person's side of the stand-in: typing, pressing, and what they see.

import { plainText } from '../../../src/text/plain.ts';
import type { Params } from './rules.ts';
import type { Call, Shown, StandIn } from './server.ts';

export interface Phone {
  type(text: string): Promise<void>;
  /** False if the chat has never shown a button with this label. */
  press(label: string): Promise<boolean>;
}

/** A private chat has the person's own id. A group's is negative. */
export function phoneOf(standIn: StandIn, id: number, chatId = id): Phone {
  const from = { id, is_bot: false, first_name: 'You' };
  const chat = { id: chatId, type: chatId < 0 ? 'group' : 'private' };

  // A phone that is slow to update still shows buttons that have gone.
  const seen = new Map<string, { message_id: number; data: string }>();

  function look({ chat_id, message_id, reply_markup }: Shown): void {
    for (const button of reply_markup?.inline_keyboard.flat() ?? []) {
      if (chat_id !== chatId || !('callback_data' in button)) continue;

      seen.set(button.text, { message_id, data: button.callback_data });
    }
  }

  return {
    type(text) {
      const date = Math.floor(Date.now() / 1000);
      const message = { message_id: standIn.nextId(), date, from, chat, text };

      return standIn.push({ message });
    },

    async press(label) {
      standIn.messages.forEach(look);
      const button = seen.get(label);
      if (!button) return false;

      const { message_id, data } = button;
      const message = { message_id, chat };
      const id = String(standIn.nextId());

      await standIn.push({ callback_query: { id, from, message, data } });
      return true;
    },
  };
}

const labels: Record<string, string> = {
  sendMessage: 'bot',
  editMessageText: 'edit',
  editMessageReplyMarkup: 'edit',
  answerCallbackQuery: 'popup',
};

/** Prints what a call put on the phone's screen, or why it was refused. */
export function printCall({ method, params, refusal }: Call): void {
  if (refusal) print(String(refusal.error_code), refusal.description);
  else if (labels[method]) print(labels[method], contentOf(params));
}

function contentOf({ text, reply_markup }: Params): string {
  const buttons = reply_markup?.inline_keyboard.flat() ?? [];
  const row = buttons.map((button) => `[${button.text}]`).join(' ');

  return [text, row].filter(Boolean).join('\n');
}

export function print(label: string, text: string): void {
  const indented = plainText(text).replaceAll('\n', `\n${' '.repeat(6)}│ `);

  if (text) console.log(`${label.padEnd(6)}│ ${indented}`);
}
