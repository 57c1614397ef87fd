import { setting } from '../../src/config.ts';
import { configuredModel } from '../../src/model/providers.ts';
import { startPracticeServer } from '../practice/server.ts';

/**
 * Starts the practice server, so that the model name `practice` works. If that
 * is the chosen model, the other services are practice ones too, and nothing
 * leaves the machine.
 */
export async function startPractice(): Promise<void> {
  const server = await startPracticeServer({
    unref: true,
    keepRequests: false,
    typingMs: process.stdout.isTTY ? 15 : 0,
  });
  process.env.AGENT_PRACTICE_URL = server.baseURL;

  if (configuredModel() === 'practice' && !setting('AGENT_WEATHER_URL')) {
    process.env.AGENT_WEATHER_URL = server.url;
  }
}

/** The model in use, in words. */
export function describeModel(): string {
  const model = configuredModel();

  return model === 'practice'
    ? 'the practice model: fixed rules, not a language model'
    : model;
}
