import { UsageError } from '../../src/errors.ts';
import { providerNames } from '../../src/model/providers.ts';
import type { Step } from '../practice/script.ts';
import type { PracticeServer } from '../practice/server.ts';
import { takeOption } from './choose.ts';

/** Stands between the agent and the model, to record it or to replay it. */
export interface Tape {
  step: Step;
  /** The model in use, in words. */
  label: string;
  isReplay: boolean;
}

/** Takes `--record FILE` or `--replay FILE` out of the arguments. */
export async function chooseTape(args: string[]): Promise<Tape | undefined> {
  const record = takeOption(args, 'record');
  const replay = takeOption(args, 'replay');

  if (record && replay) {
    throw new UsageError('Give --record or --replay, not both.');
  }
  if ((record ?? replay)?.startsWith('--')) {
    throw new UsageError('--record and --replay need the name of a file.');
  }

  if (record) {
    const { recorder } = await import('../tape/record.ts');
    return { ...recorder(record), isReplay: false };
  }
  if (replay) {
    const { replayer } = await import('../tape/replay.ts');
    return { ...replayer(replay), isReplay: true };
  }
}

/** Sends the agent's requests to the tape, by way of the practice server. */
export function loadTape(tape: Tape, server: PracticeServer): void {
  server.always(tape.step);
  process.env.AGENT_MODEL = 'practice';
  if (!tape.isReplay) return;

  // Nothing leaves the machine, even from code that names a model of its own.
  for (const provider of providerNames) {
    process.env[`${provider.toUpperCase()}_BASE_URL`] = server.baseURL;
  }
  process.env.AGENT_WEATHER_URL = server.url;
  process.env.AGENT_NEWS_URL = server.url;
}
