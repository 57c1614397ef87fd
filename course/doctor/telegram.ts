import { readSchedule } from '../../src/apps/telegram/schedule.ts';
import { readBotSettings } from '../../src/apps/telegram/settings.ts';
import { setting } from '../../src/config.ts';
import { messageOf } from '../../src/errors.ts';
import { type Finding, note, ok } from './finding.ts';

/** Reads the settings only. Starting the bot is what tries the token. */
export function examineTelegram(): Finding[] {
  if (!setting('TELEGRAM_BOT_TOKEN')) {
    return [ok('no token, and lesson 24 needs none')];
  }

  try {
    const { size } = readBotSettings().people;
    const briefing = readSchedule() ? 'a briefing' : 'no briefing';

    return size > 0
      ? [ok(`a token, ${size} user(s) and ${briefing}`)]
      : [note('Nobody is listed.', 'Run `npm run telegram`, and message it.')];
  } catch (error) {
    return [note('The bot would not start.', messageOf(error))];
  }
}
