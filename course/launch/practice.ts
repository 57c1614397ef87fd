import { setting } from '../../src/config.ts';
import { configuredModel, isPractice } from '../../src/model/providers.ts';
import { startPracticeServer } from '../practice/server.ts';
import { loadTape, type Tape } from './tape.ts';

/**
 * Starts the practice server, so that the model name `practice` works. If that
 * is the chosen model, the other services are practice ones too, and nothing
 * leaves the machine.
 */
export async function startPractice(tape?: Tape): Promise<void> {
  const server = await startPracticeServer({
    unref: true,
    keepRequests: false,
    typingMs: process.stdout.isTTY ? 15 : 0,
  });
  process.env.AGENT_PRACTICE_URL = server.baseURL;

  if (tape) return loadTape(tape, server);

  if (isPractice(configuredModel()) && !setting('AGENT_WEATHER_URL')) {
    process.env.AGENT_WEATHER_URL = server.url;
  }
}

/** The model in use, in words. */
export function describeModel(): string {
  const model = configuredModel();

  return isPractice(model)
    ? 'the practice model: fixed rules, not a language model'
    : model;
}
