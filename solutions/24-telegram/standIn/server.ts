// A stand-in for Telegram's Bot API, on loopback. It needs no account.

import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import {
  badRequest,
  checkButtons,
  checkText,
  type Params,
  type Refusal,
  rateLimit,
} from './rules.ts';

export const botUser = { id: 1000, is_bot: true, username: 'practice_bot' };

/** A message of the bot's, as it stands now. */
export type Shown = Params & { message_id: number };

export interface Call {
  method: string;
  params: Params;
  refusal?: Refusal;
}

export interface StandInOptions {
  /** How many times as fast as Telegram's its clock runs. */
  speed?: number;
  /** Hears of each call but `getUpdates`, once it is dealt with. */
  onCall?(call: Call): void;
  /** Can fail a call. With `drop`, it is carried out but never answered. */
  fault?(call: Call): Refusal | 'drop' | undefined;
}

export interface StandIn {
  apiRoot: string;
  token: string;
  messages: Shown[];
  /** A higher id than any before it, even in an earlier process. */
  nextId(): number;
  /** Hands the bot an update, and resolves once the bot has acknowledged it. */
  push(update: object): Promise<void>;
  close(): void;
}

type Reply = Refusal | { result: unknown };

export async function startStandIn(
  options: StandInOptions = {},
): Promise<StandIn> {
  const token = '1000:practice-token';
  const limit = rateLimit(options.speed ?? 1);
  const changes = new EventEmitter().setMaxListeners(0);

  const messages: Shown[] = [];
  let updates: { update_id: number }[] = [];
  let lastId = Date.now();

  async function getUpdates({ offset = 0, timeout }: Params): Promise<Reply> {
    updates = updates.filter(({ update_id }) => update_id >= offset);
    changes.emit('acknowledged');

    if (timeout && updates.length === 0) {
      const signal = AbortSignal.timeout(timeout * 1000);
      await once(changes, 'update', { signal }).catch(() => undefined);
    }
    return { result: updates };
  }

  function send(params: Params): Reply {
    const refusal =
      checkText(params) ?? checkButtons(params) ?? limit(params.chat_id);
    if (refusal) return refusal;

    const message = { ...params, message_id: ++lastId };
    messages.push(message);
    return { result: message };
  }

  function edit(params: Params, fields: (keyof Params)[]): Reply {
    const old = messages.find((each) => each.message_id === params.message_id);
    if (!old) return badRequest('message to edit not found');

    if (fields.every((key) => isDeepStrictEqual(old[key], params[key]))) {
      return badRequest('message is not modified');
    }

    const changed = Object.fromEntries(fields.map((key) => [key, params[key]]));
    const next = { ...old, ...changed };

    const refusal = checkText(next) ?? checkButtons(next) ?? limit(old.chat_id);
    return refusal ?? { result: Object.assign(old, next) };
  }

  const methods: Record<string, (params: Params) => Reply | Promise<Reply>> = {
    getUpdates,
    getMe: () => ({ result: botUser }),
    deleteWebhook: () => ({ result: true }),
    sendMessage: send,
    editMessageText: (params) =>
      edit(params, ['text', 'entities', 'parse_mode', 'reply_markup']),
    editMessageReplyMarkup: (params) => edit(params, ['reply_markup']),
    answerCallbackQuery: ({ text = '' }) =>
      text.length > 200 ? badRequest('MESSAGE_TOO_LONG') : { result: true },
  };

  async function answer(path: string, params: Params): Promise<Reply | 'drop'> {
    const [, given, method = ''] = path.split('/');
    const run = methods[method];

    if (!run) return { error_code: 404, description: 'Not Found' };
    if (given !== `bot${token}`) {
      return { error_code: 401, description: 'Unauthorized' };
    }

    const fault = options.fault?.({ method, params });
    const reply = typeof fault === 'object' ? fault : await run(params);

    const refusal = 'error_code' in reply ? reply : undefined;
    if (method !== 'getUpdates') options.onCall?.({ method, params, refusal });

    return fault ?? reply;
  }

  const server = createServer(async (request, response) => {
    const params = await json(request).catch(() => ({}));
    const reply = await answer(request.url ?? '', params as Params);
    if (reply === 'drop') return void response.destroy();

    const ok = 'result' in reply;
    response.statusCode = ok ? 200 : reply.error_code;
    response.end(JSON.stringify({ ok, ...reply }));
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    apiRoot: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    messages,
    nextId: () => ++lastId,

    async push(content) {
      const update = { update_id: ++lastId, ...content };
      updates.push(update);
      changes.emit('update');

      while (updates.includes(update)) await once(changes, 'acknowledged');
    },

    close: () => server.close().closeAllConnections(),
  };
}
