// Takes updates from Telegram, and hands each to its conversation.

import { type Context, GrammyError } from 'grammy';
import type { BotFullInfo, Message } from 'grammy/types';
import { AgentError, messageOf } from '../../errors.ts';
import { remark, reportError } from '../command.ts';
import type { Verdict } from './buttons.ts';
import { type Line, openChat } from './chat.ts';
import { connect } from './connect.ts';
import { type Conversation, openConversation } from './conversation.ts';
import { type Gaps, keepPace } from './pace.ts';
import type { BotSettings } from './settings.ts';
import type { Assistant } from './turn.ts';

export interface TelegramBot {
  line: Line;
  /** Answers messages until `stop` is called. */
  listen(onStart?: (me: BotFullInfo) => void): Promise<void>;
  /** Resolves when every update taken so far has been answered. */
  idle(): Promise<unknown>;
  /** Interrupts every run, and tells the people who were waiting. */
  stop(): Promise<unknown>;
}

const greeting =
  'Ask me anything, in text. I ask before I change things. /stop interrupts me.';

export function createBot(
  assistant: Assistant,
  settings: BotSettings,
  gaps?: Gaps,
): TelegramBot {
  const { people } = settings;
  const bot = connect(settings);
  const line = { api: bot.api, pace: keepPace(gaps) };

  const conversations = new Map<string, Conversation>();
  const background = new Set<Promise<unknown>>();

  /** grammY takes updates one by one, so a handler must never wait. */
  function inBackground(work: Promise<unknown>): void {
    const done = work
      .catch((error: unknown) => remark(messageOf(error)))
      .finally(() => background.delete(done));
    background.add(done);
  }

  /** A fixed reply, which needs no model. It is tried once. */
  function say(message: Message, text: string): void {
    const chat = openChat(line, message.chat.id, message.message_id);

    inBackground(chat.ready().then(() => chat.draw(text)));
  }

  /** Undefined for a person who is not listed. */
  function conversationOf({ from, chatId }: Context): Conversation | undefined {
    const user = from && people.get(from.id);
    if (!user || !chatId) return undefined;

    const key = `${from.id} ${chatId}`;
    const conversation =
      conversations.get(key) ??
      openConversation(assistant, line, { user, asker: from.id, chatId });

    conversations.set(key, conversation);
    return conversation;
  }

  bot.on('message', (context) => {
    const { message, from, me } = context;
    if (!isAddressed(message, me)) return;

    // All of Telegram's anonymous admins write under one made-up user.
    if (message.sender_chat) return remark('Ignored an anonymous message.');

    if (people.size === 0) {
      const how = `Put TELEGRAM_OWNER=${from.id} in .env, and start me again.`;
      return say(message, `Your id is ${from.id}. ${how}`);
    }

    const conversation = conversationOf(context);
    if (!conversation) return remark(`Ignored ${from.id}, who is not listed.`);

    const text = message.text?.replace(mentionOf(me), '').trim();

    if (text === '/stop') conversation.stop();
    else if (!text || /^\/(start|help)\b/.test(text)) say(message, greeting);
    else conversation.hear(message, text);
  });

  bot.on('callback_query:data', (context) => {
    const { message, data } = context.callbackQuery;
    const conversation = conversationOf(context);

    // The button spins until its press is answered.
    if (!conversation || !message) {
      return inBackground(context.answerCallbackQuery('You are not listed.'));
    }

    const answer = (verdict: Verdict): Promise<unknown> =>
      context.answerCallbackQuery(verdict.ok ? undefined : verdict.why);

    inBackground(conversation.press(message.message_id, data).then(answer));
  });

  bot.catch(({ error }) => reportError(error));

  function idle(): Promise<unknown> {
    const turns = [...conversations.values()].map((each) => each.idle());

    return Promise.all([...background, ...turns]);
  }

  return {
    line,
    idle,
    listen: (onStart) => bot.start({ onStart }).catch(explain),

    stop() {
      inBackground(bot.stop());
      for (const conversation of conversations.values()) conversation.stop();

      return idle();
    },
  };
}

/**
 * A group's admin is sent all that is said there. An answer draws on a person's
 * memory, so it must come only when they asked for one.
 */
function isAddressed(message: Message, me: BotFullInfo): boolean {
  if (message.chat.type === 'private') return true;
  if (message.forward_origin || !message.text) return false;

  return (
    message.reply_to_message?.from?.id === me.id ||
    mentionOf(me).test(message.text)
  );
}

function mentionOf(me: BotFullInfo): RegExp {
  return new RegExp(`@${me.username}\\b`, 'i');
}

const advice: Record<number, string> = {
  401: 'Telegram refused TELEGRAM_BOT_TOKEN. Copy it again from @BotFather.',
  404: 'Telegram knows no such bot. Check TELEGRAM_BOT_TOKEN.',
  409: 'Another program is running this bot. Stop that one first.',
};

function explain(error: unknown): never {
  if (!(error instanceof GrammyError)) throw error;

  // Telegram's own refusals all have a code.
  if (error.error_code === undefined) {
    throw new AgentError(
      'What answered is not a Telegram Bot API server. Check TELEGRAM_API_ROOT.',
    );
  }
  throw new AgentError(advice[error.error_code] ?? error.message);
}
