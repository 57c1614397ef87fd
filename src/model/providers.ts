import { cachedLast } from '../cached.ts';
import { defaultModel, setting, urlSetting } from '../config.ts';
import { AgentError } from '../errors.ts';

interface Provider {
  baseURL: string;
  /** Runs on your own machine, and needs no key. */
  local?: boolean;
}

// A provider's settings are named after it: GROQ_API_KEY, GROQ_BASE_URL.
const providers: Record<string, Provider> = {
  openai: { baseURL: 'https://api.openai.com/v1' },
  anthropic: { baseURL: 'https://api.anthropic.com/v1' },
  gemini: {
    baseURL: 'https://generativelanguage.googleapis.com/v1beta/openai',
  },
  groq: { baseURL: 'https://api.groq.com/openai/v1' },
  deepseek: { baseURL: 'https://api.deepseek.com/v1' },
  openrouter: { baseURL: 'https://openrouter.ai/api/v1' },
  ollama: { baseURL: 'http://localhost:11434/v1', local: true },
  llamacpp: { baseURL: 'http://localhost:8080/v1', local: true },
  lmstudio: { baseURL: 'http://localhost:1234/v1', local: true },
  vllm: { baseURL: 'http://localhost:8000/v1', local: true },
};

export const providerNames = Object.keys(providers);

export interface ModelName {
  provider: string;
  /** As the provider knows it. */
  model: string;
}

/** Where a request goes. */
export interface Target extends ModelName {
  /** Tells apart the servers that OPENAI_BASE_URL may point at in turn. */
  server: string;
  baseURL: string;
  apiKey: string | undefined;
  /** The setting that holds this provider's key. */
  keyName: string;
  /** Anthropic needs it with a key that belongs to no one workspace. */
  workspace?: string;
}

/** What the settings choose: a model, then any fallbacks, after commas. */
export function configuredModels(): string {
  const chosen = setting('AGENT_MODEL');
  if (chosen) return chosen;

  const hasOpenAI = setting('OPENAI_API_KEY') ?? setting('OPENAI_BASE_URL');

  return hasOpenAI ? defaultModel : 'practice';
}

/** A provider that has a key, though no model has been chosen. */
export function idleProvider(): string | undefined {
  if (setting('AGENT_MODEL')) return undefined;

  return providerNames.find((name) => setting(keyOf(name)));
}

/** The first model that the settings choose. */
export function configuredModel(): string {
  return configuredModels().replace(/^[\s,]+|\s*,.*/g, '');
}

/** The practice model, or one of its troubled kinds, such as practice/busy. */
export function isPractice(name: string): boolean {
  return /^practice($|\/)/i.test(name);
}

/** Reads `provider/model`. A bare name goes to OpenAI or OPENAI_BASE_URL. */
export const readModelName = cachedLast((name: string): ModelName => {
  if (isPractice(name)) {
    return { provider: 'practice', model: name.toLowerCase() };
  }

  const [first = '', ...rest] = name.split('/');
  const provider = first.toLowerCase();

  return Object.hasOwn(providers, provider)
    ? { provider, model: rest.join('/') }
    : { provider: 'openai', model: name };
});

/** Where the settings send a model's requests. Throws if they cannot. */
export function findTarget(name: string = configuredModel()): Target {
  const { provider, model } = readModelName(name);
  if (provider === 'practice') return practiceTarget(model);

  if (/^[\s,]*$/.test(model)) {
    throw new AgentError(
      `"${name}" names no model. Write provider/model, such as ollama/qwen3.`,
    );
  }

  // Other servers have model names with a slash, such as Qwen/Qwen3-8B.
  if (model === name && name.includes('/') && !setting('OPENAI_BASE_URL')) {
    throw new AgentError(
      `There is no provider called "${name.split('/')[0]}". ` +
        `Choose from ${providerNames.join(', ')}.`,
    );
  }

  return targetAt(provider, model);
}

function targetAt(provider: string, model: string): Target {
  const { baseURL, local } = providers[provider] as Provider;
  const keyName = keyOf(provider);
  const ownURL = urlSetting(`${provider.toUpperCase()}_BASE_URL`);
  const apiKey = setting(keyName);

  if (!apiKey && !local && !ownURL) {
    throw new AgentError(
      `${model} needs a key. Put ${keyName} in .env, or set ` +
        'AGENT_MODEL=practice to go on without one.',
    );
  }
  if (apiKey && !/^[!-~]+$/.test(apiKey)) {
    throw new AgentError(
      `${keyName} has a space or a curly quote in it. Paste the key again.`,
    );
  }

  const url = ownURL ?? baseURL;
  const server = provider === 'openai' ? hostOf(url) : provider;
  const workspace =
    provider === 'anthropic' ? setting('ANTHROPIC_WORKSPACE_ID') : undefined;

  return { provider, server, model, baseURL: url, apiKey, keyName, workspace };
}

const hostOf = cachedLast((url: string): string => new URL(url).host);

function keyOf(provider: string): string {
  return `${provider.toUpperCase()}_API_KEY`;
}

function practiceTarget(model: string): Target {
  const baseURL = urlSetting('AGENT_PRACTICE_URL');

  if (!baseURL) {
    throw new AgentError(
      'No model is set up. Use `npm start`, which runs the practice model, ' +
        'or put OPENAI_API_KEY in .env.',
    );
  }

  const provider = 'practice';
  return {
    provider,
    server: provider,
    model,
    baseURL,
    apiKey: undefined,
    keyName: '',
  };
}
