import OpenAI from 'openai';
import { afterAll, beforeEach } from 'vitest';
import { startPracticeServer } from '../../course/practice/server.ts';

export const user = (content) => ({ role: 'user', content });

/** A server for one test file, reset before each test, and the SDK on it. */
export async function connect(options = {}) {
  const server = await startPracticeServer(options);
  beforeEach(() => server.reset());
  afterAll(() => server.close());

  const { baseURL } = server;
  const client = new OpenAI({ baseURL, apiKey: 'practice', maxRetries: 0 });
  const ask = (fields = {}, options = {}) =>
    client.chat.completions.create(
      { model: 'practice', messages: [user('Hi')], ...fields },
      options,
    );
  const reply = async (fields = {}) => (await ask(fields)).choices[0].message;

  return { server, client, ask, reply };
}
