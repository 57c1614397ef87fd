import { setting } from '../../src/config.ts';
import {
  configuredModel,
  configuredModels,
  idleProvider,
  isPractice,
} from '../../src/model/providers.ts';
import type { PracticeServer } from '../practice/server.ts';

/** Starts the practice server, so that the model name `practice` works. */
export async function startPractice(): Promise<PracticeServer> {
  const { startPracticeServer } = await import('../practice/server.ts');

  const server = await startPracticeServer({
    unref: true,
    keepRequests: false,
    typingMs: process.stdout.isTTY ? 15 : 0,
  });
  process.env.AGENT_PRACTICE_URL = server.baseURL;

  return server;
}

/** Is the practice model the model, a fallback, or the embedding model? */
export function settingsNamePractice(): boolean {
  return /practice/i.test(
    `${configuredModels()} ${setting('AGENT_EMBEDDING_MODEL')}`,
  );
}

/** With the practice model, nothing else leaves the machine either. */
export function usePracticeServices(server: PracticeServer): void {
  if (!isPractice(configuredModel())) return;

  for (const name of ['AGENT_WEATHER_URL', 'AGENT_NEWS_URL']) {
    process.env[name] = setting(name) ?? server.url;
  }
}

/** The model in use, in words. */
export function describeModel(): string {
  const model = configuredModel();

  if (!isPractice(model)) return model;

  // Many people have a key in their shell that is meant for something else.
  const idle = idleProvider();
  const advice = idle
    ? `\n  To use your ${idle} key, set AGENT_MODEL=${idle}/MODEL in .env.`
    : '';

  return `the practice model (not a language model)${advice}`;
}
