import { createHash } from 'node:crypto';
import type { InlineKeyboardButton } from 'grammy/types';
import type { Decisions, Pending } from '../../types.ts';

export type Verdict =
  { ok: true; decisions: Decisions } | { ok: false; why: string };

/** Stands for a `Pending.id`, which may not fit in a button's 64 bytes. */
export function tagOf({ id }: Pending): string {
  return createHash('sha256').update(id).digest('base64url').slice(0, 22);
}

/** Each carries `CHOICE:ASKER:TAG`, and Telegram sends that back on a press. */
export function buttonsFor(
  pending: Pending,
  asker: number,
): InlineKeyboardButton[] {
  const button = (text: string, choice: string): InlineKeyboardButton => ({
    text,
    callback_data: `${choice}:${asker}:${tagOf(pending)}`,
  });

  return pending.question
    ? [button('Cancel', 'no')]
    : [button('Allow', 'yes'), button('Deny', 'no')];
}

/** What a press decides, given what the presser's thread is waiting for. */
export function judgePress(
  data: string,
  presser: number,
  waiting: Pending[],
): Verdict {
  const [choice, asker, tag] = data.split(':');

  if (asker !== String(presser)) {
    return { ok: false, why: 'Only the person who asked can decide.' };
  }

  const pending = waiting.find((item) => tagOf(item) === tag);
  if (!pending) return { ok: false, why: 'That is no longer waiting.' };

  return { ok: true, decisions: { [pending.id]: choice === 'yes' } };
}
