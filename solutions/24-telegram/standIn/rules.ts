// What Telegram's Bot API refuses, as far as it is documented.

import type { InlineKeyboardMarkup, MessageEntity } from 'grammy/types';

/** The parameters of any method. Each takes only some of them. */
export interface Params {
  chat_id: number;
  message_id?: number;
  text?: string;
  parse_mode?: string;
  entities?: MessageEntity[];
  reply_markup?: InlineKeyboardMarkup;
  callback_query_id?: string;
  offset?: number;
  timeout?: number;
}

export interface Refusal {
  error_code: number;
  description: string;
  parameters?: { retry_after: number };
}

export function badRequest(why: string): Refusal {
  return { error_code: 400, description: `Bad Request: ${why}` };
}

export function checkText(params: Params): Refusal | undefined {
  const { text = '', entities = [], parse_mode } = params;

  if (!text.trim()) return badRequest('message text is empty');
  if (text.length > 4096) return badRequest('message is too long');
  if (/\p{Cs}/u.test(text)) return badRequest('text must be encoded in UTF-8');

  // Telegram parses far more. This finds only a mark that is never closed.
  const isOpen = (mark: string): boolean => text.split(mark).length % 2 === 0;
  if (parse_mode?.startsWith('Markdown') && [...'_*`'].some(isOpen)) {
    return badRequest("can't parse entities: Can't find end of the entity");
  }

  const fits = ({ offset, length }: MessageEntity): boolean =>
    offset >= 0 && length > 0 && offset + length <= text.length;

  return entities.every(fits)
    ? undefined
    : badRequest('entity is out of range');
}

export function checkButtons({ reply_markup }: Params): Refusal | undefined {
  const sizes = (reply_markup?.inline_keyboard.flat() ?? []).map((button) =>
    'callback_data' in button ? Buffer.byteLength(button.callback_data) : 1,
  );

  return sizes.every((size) => size >= 1 && size <= 64)
    ? undefined
    : badRequest('BUTTON_DATA_INVALID');
}

/**
 * Allows 1 write a second in a chat, 20 a minute in a group, and 30 a second in
 * all. Telegram forgives a short burst, and this does not.
 */
export function rateLimit(
  speed: number,
): (chatId: number) => Refusal | undefined {
  let writes: { chatId: number; at: number }[] = [];

  return (chatId) => {
    const now = (performance.now() * speed) / 1000;
    writes = writes.filter(({ at }) => now - at < 60);

    const here = writes.filter((write) => write.chatId === chatId);
    const freeAt = Math.max(
      (here.at(-1)?.at ?? -Infinity) + 1,
      chatId < 0 ? (here.at(-20)?.at ?? -Infinity) + 60 : 0,
      (writes.at(-30)?.at ?? -Infinity) + 1,
    );
    if (freeAt <= now) return void writes.push({ chatId, at: now });

    const seconds = Math.ceil(freeAt - now);
    return {
      error_code: 429,
      description: `Too Many Requests: retry after ${seconds}`,
      parameters: { retry_after: seconds / speed },
    };
  };
}
