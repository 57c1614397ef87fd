// The names that start with gen_ai are OpenTelemetry's, so that any tracing
// service knows what they mean.

import type { Attributes } from '@opentelemetry/api';
import {
  configuredModel,
  type ModelName,
  readModelName,
} from '../model/providers.ts';
import type { AgentOptions, LLMRequest, Thread } from '../types.ts';

/** A caller's turn names its `thread`, which says whose trace this is. */
export function agentAttributes(
  name: string,
  { thread }: AgentOptions & { thread?: Thread },
): Attributes {
  return {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.name': name,
    'gen_ai.provider.name': describeModel().provider,
    'gen_ai.conversation.id': thread?.name,
    'user.id': thread?.user,
  };
}

export function modelAttributes(request: LLMRequest): Attributes {
  const { provider, model } = describeModel(request.model);

  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': provider,
    'gen_ai.request.model': model,
  };
}

// Where OpenTelemetry's name for a provider is not ours.
const standardNames: Record<string, string> = { gemini: 'gcp.gemini' };

function describeModel(name: string = configuredModel()): ModelName {
  const { provider, model } = readModelName(name);

  return { provider: standardNames[provider] ?? provider, model };
}
