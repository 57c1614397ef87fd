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
  ollama: { baseURL: 'http://localhost:11434/v1', local: true },
};

/** Where a request goes. */
export interface Target {
  provider: string;
  model: string;
  baseURL: string;
  apiKey: string | undefined;
  /** The setting that holds this provider's key. */
  keyName: string;
}

/** The model that the settings choose. */
export function configuredModel(): string {
  const hasOpenAI = setting('OPENAI_API_KEY') ?? setting('OPENAI_BASE_URL');

  return setting('AGENT_MODEL') ?? (hasOpenAI ? defaultModel : 'practice');
}

/** Reads `provider/model`. A bare name goes to OpenAI or OPENAI_BASE_URL. */
export function findTarget(name: string = configuredModel()): Target {
  if (name === 'practice') return practiceTarget();

  const [first = '', ...rest] = name.split('/');
  const isNamed = rest.length > 0 && Object.hasOwn(providers, first);

  // Other servers have model names with a slash, such as Qwen/Qwen3-8B.
  if (rest.length > 0 && !isNamed && !setting('OPENAI_BASE_URL')) {
    throw new AgentError(
      `There is no provider called "${first}". ` +
        `Choose from ${Object.keys(providers).join(', ')}.`,
    );
  }

  return isNamed ? targetAt(first, rest.join('/')) : targetAt('openai', name);
}

function targetAt(provider: string, model: string): Target {
  const { baseURL, local } = providers[provider] as Provider;
  const keyName = `${provider.toUpperCase()}_API_KEY`;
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

  return { provider, model, baseURL: ownURL ?? baseURL, apiKey, keyName };
}

function practiceTarget(): Target {
  const baseURL = urlSetting('AGENT_PRACTICE_URL');

  if (!baseURL) {
    throw new AgentError(
      'No model is set up. Use `npm start`, which runs the practice model, ' +
        'or put OPENAI_API_KEY in .env.',
    );
  }

  const model = 'practice';
  return { provider: model, model, baseURL, apiKey: undefined, keyName: '' };
}
