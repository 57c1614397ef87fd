import { Bot, type HttpError } from 'grammy';
import { codeOf } from '../../errors.ts';
import { remark } from '../command.ts';
import type { BotSettings } from './settings.ts';

/** The status of a request that may have been carried out, or may not. */
export const outcomeUnknown = 504;

const neverConnected = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH)$/;

/** A grammY bot whose every failure is a `GrammyError`, with no token in it. */
export function connect({ token, apiRoot }: BotSettings): Bot {
  const bot = new Bot(token, { client: { apiRoot, timeoutSeconds: 60 } });
  let isOffline = false;

  bot.api.config.use(async (call, method, payload, signal) => {
    try {
      const reply = await call(method, payload, signal);
      isOffline = false;

      return reply;
    } catch (error) {
      // The error quotes the address, which holds the token. Keep its code only.
      const code = codeOf((error as HttpError).error) ?? 'no reply';
      const description = `Cannot reach Telegram (${code}).`;

      if (!isOffline && !signal?.aborted) remark(`${description} Retrying.`);
      isOffline = true;

      const error_code = neverConnected.test(code) ? 503 : outcomeUnknown;
      return { ok: false, error_code, description };
    }
  });

  return bot;
}
