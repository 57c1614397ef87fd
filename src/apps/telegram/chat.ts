// Writing in one chat: in step with the rate limit, and through failures.

import { type Api, GrammyError } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import { type Styled, styled } from './format.ts';
import type { Screen } from './live.ts';
import { isGroup, type Pace } from './pace.ts';
import { split } from './split.ts';

const longestRestMs = 60_000;

/** A bot's line to Telegram. All of its chats share one, and so one pace. */
export interface Line {
  api: Api;
  pace: Pace;
}

export interface Chat extends Screen {
  /**
   * Puts the final text in the draft's place, with any buttons at its end. It
   * tries until the text has arrived. Gives the id of the last message.
   */
  deliver(text: Styled, buttons?: InlineKeyboardButton[]): Promise<number>;
  /** Changes the buttons of an earlier message. It tries once. */
  setButtons(messageId: number, buttons: InlineKeyboardButton[]): Promise<void>;
}

/** Make one for each answer. `replyTo` is the message that it answers. */
export function openChat(
  { api, pace }: Line,
  chatId: number,
  replyTo?: number,
): Chat {
  // In a group, a reply shows whose answer it is, and lands in the same topic.
  const reply_parameters =
    replyTo && isGroup(chatId)
      ? { message_id: replyTo, allow_sending_without_reply: true }
      : undefined;

  let draftId: number | undefined;
  /** A chance to write that was waited for and not used is kept. */
  let mayWrite = false;

  async function ready(): Promise<void> {
    if (!mayWrite) await pace.take(chatId);
    mayWrite = true;
  }

  /** Rests the chat once a request ends, for as long as Telegram asks. */
  async function restAfter<T>(request: Promise<T>): Promise<T> {
    mayWrite = false;

    try {
      return await request;
    } catch (error) {
      const seconds = (error as GrammyError).parameters?.retry_after ?? 0;
      pace.rest(chatId, seconds * 1000);
      throw error;
    } finally {
      pace.rest(chatId);
    }
  }

  /** Edits the draft, or sends it if there is none yet. Gives its id. */
  async function write(
    { text, entities }: Styled,
    buttons?: InlineKeyboardButton[],
  ): Promise<number> {
    const options = {
      entities,
      reply_markup: buttons && { inline_keyboard: [buttons] },
      // To make a preview, Telegram would fetch an address that a model wrote,
      // with whatever the model had put in it.
      link_preview_options: { is_disabled: true },
    };

    if (draftId !== undefined) {
      await restAfter(
        api.editMessageText(chatId, draftId, text, options),
      ).catch(ignoreUnchanged);
      return draftId;
    }

    const sent = await restAfter(
      api.sendMessage(chatId, text, { ...options, reply_parameters }),
    );

    draftId = sent.message_id;
    return draftId;
  }

  /** Waits out an outage. If refused, it tries a new message, then no styles. */
  async function writeUntilDone(
    piece: Styled,
    buttons?: InlineKeyboardButton[],
  ): Promise<number> {
    for (let failures = 0; ; failures++) {
      await ready();

      try {
        return await write(piece, buttons);
      } catch (error) {
        if (isTemporary(error)) {
          const ms = pace.gaps.chat * 2 ** Math.min(failures, 10);
          pace.rest(chatId, Math.min(ms, longestRestMs));
        } else if (draftId !== undefined) {
          // The person may have deleted the draft.
          draftId = undefined;
        } else if (piece.entities.length > 0) {
          return writeUntilDone(styled(piece.text), buttons);
        } else {
          throw error;
        }
      }
    }
  }

  return {
    ready,
    draw: async (text) => void (await write(styled(text))),

    async deliver(text, buttons) {
      const pieces = split(text);
      let id = 0;

      for (const piece of pieces) {
        id = await writeUntilDone(
          piece,
          piece === pieces.at(-1) ? buttons : undefined,
        );
        draftId = undefined;
      }
      return id;
    },

    async setButtons(messageId, buttons) {
      const reply_markup = { inline_keyboard: [buttons] };

      await ready();
      await restAfter(
        api.editMessageReplyMarkup(chatId, messageId, { reply_markup }),
      ).catch(() => undefined);
    },
  };
}

/** Is it a failure that waiting may cure? */
export function isTemporary(error: unknown): error is GrammyError {
  if (!(error instanceof GrammyError)) return false;

  return error.error_code === 429 || error.error_code >= 500;
}

function ignoreUnchanged(error: GrammyError): void {
  if (!error.description?.includes('message is not modified')) throw error;
}
