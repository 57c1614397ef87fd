import { mainThread, setting, urlSetting } from '../../config.ts';
import { AgentError } from '../../errors.ts';

export interface BotSettings {
  token: string;
  apiRoot?: string;
  /** Who may use the bot: by Telegram id, the name their memory is kept by. */
  people: Map<number, string>;
}

export function readBotSettings(): BotSettings {
  const token = setting('TELEGRAM_BOT_TOKEN') ?? '';

  if (!/^\d+:[\w-]+$/.test(token)) {
    throw new AgentError(
      'Set TELEGRAM_BOT_TOKEN in .env to the token that @BotFather gave you: ' +
        'digits, a colon, then letters. See docs/telegram.md.',
    );
  }

  const people = new Map(
    idsIn('TELEGRAM_USERS').map((id) => [id, `telegram:${id}`]),
  );

  // The owner is the person at the terminal, so the two share one memory.
  const owner = readOwner();
  if (owner) people.set(owner, mainThread.user);

  return { token, apiRoot: urlSetting('TELEGRAM_API_ROOT'), people };
}

export function readOwner(): number | undefined {
  const [owner, ...others] = idsIn('TELEGRAM_OWNER');
  if (others.length === 0) return owner;

  throw new AgentError(
    'TELEGRAM_OWNER takes one id. List other people in TELEGRAM_USERS.',
  );
}

function idsIn(name: string): number[] {
  const ids = setting(name)?.match(/[^\s,]+/g) ?? [];
  if (ids.every((id) => /^[1-9]\d{0,15}$/.test(id))) return ids.map(Number);

  throw new AgentError(
    `${name} takes user ids, which are numbers. To learn one, leave it ` +
      'empty, start the bot and send it a message.',
  );
}
