import { join, resolve } from 'node:path';
import { parse } from 'dotenv';
import { cachedLast } from './cached.ts';
import { AgentError } from './errors.ts';
import { readText } from './text/file.ts';
import type { Thread } from './types.ts';

/** Used when there is an OpenAI key and AGENT_MODEL is not set. */
export const defaultModel = 'gpt-6-luna';

export const mainThread: Thread = { user: 'me', name: 'main' };

export const limits = {
  /** A longer user message is refused. */
  messageCharacters: 100_000,
  /** A longer tool result is cut, with a note. */
  resultCharacters: 20_000,
  /** Model calls in one run. */
  steps: 20,
  /** One tool call, unless the tool sets its own `timeoutMs`. */
  toolMs: 30_000,
  /** How far back a run reads, rounded up to whole turns. */
  recentMessages: 200,
};

/** A value from the environment or `.env`. Blank counts as not set. */
export function setting(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** A setting that holds a web address, without its last slash. */
export function urlSetting(name: string): string | undefined {
  const value = setting(name);

  return value && checkedURL(name, value);
}

const checkedURL = cachedLast((name: string, value: string): string => {
  if (!/^https?:\/\//.test(value) || !URL.canParse(value)) {
    throw new AgentError(`${name} must start with http:// or https://.`);
  }
  return value.replace(/\/+$/, '');
});

/** How long the model's server may stay silent. */
export function modelTimeoutMs(): number {
  const seconds = Number(setting('AGENT_TIMEOUT') ?? 120);

  if (!(seconds > 0 && seconds <= 300)) {
    throw new AgentError('AGENT_TIMEOUT must be seconds, up to 300.');
  }
  return Math.ceil(seconds * 1000);
}

/** A path in the folder where the agent keeps its data. */
export function inHome(...parts: string[]): string {
  return resolve(setting('AGENT_HOME') ?? '.', ...parts);
}

/** Adds a folder's `.env` to the settings. What is already set wins. */
export function loadSettings(folder: string): void {
  const values = parse(readText(join(folder, '.env')) ?? '');

  for (const [name, value] of Object.entries(values)) {
    process.env[name] ||= value;
  }
}

loadSettings(inHome());
