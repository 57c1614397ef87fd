// The request's top-level parameters.

import { type ChatRequest, isObject, textOf } from '../protocol.ts';
import {
  checkKeys,
  checkName,
  checkOneOf,
  firstRefusal,
  invalid,
  type Refusal,
  wrongType,
} from './errors.ts';
import { schemaFault } from './schema.ts';

const KNOWN = `
  audio frequency_penalty function_call functions logit_bias logprobs
  max_completion_tokens max_tokens messages metadata modalities model
  moderation n parallel_tool_calls prediction presence_penalty
  prompt_cache_key prompt_cache_options prompt_cache_retention
  reasoning_effort response_format safety_identifier seed service_tier stop
  store stream stream_options temperature tool_choice tools top_logprobs top_p
  user verbosity web_search_options`
  .trim()
  .split(/\s+/);

const TYPES = Object.entries({
  model: 'string',
  reasoning_effort: 'string',
  stream: 'boolean',
  parallel_tool_calls: 'boolean',
  temperature: 'number',
  top_p: 'number',
  max_tokens: 'number',
  max_completion_tokens: 'number',
});

export const noModel = invalid('you must provide a model parameter');

export function checkParameters(body: Record<string, unknown>): Refusal {
  if (!body.model) return noModel;

  if (body.stream_options != null && !body.stream) {
    return invalid(
      "The 'stream_options' parameter is only allowed when 'stream' is " +
        'enabled.',
      'stream_options',
    );
  }

  return (
    checkKeys(body, '', KNOWN) ??
    firstRefusal(TYPES, ([name, type]) => {
      const value = body[name];
      if (value == null || typeof value === type) return;
      return wrongType(value, name, `a ${type}`);
    })
  );
}

export function checkFormat(request: ChatRequest): Refusal {
  const format: unknown = request.response_format;
  const path = 'response_format';
  if (format == null) return;
  if (!isObject(format)) return wrongType(format, path, 'an object');

  if (format.type === 'json_schema') return checkJSONSchema(format.json_schema);
  if (format.type === 'json_object') return checkAsksForJSON(request);

  const types = ['json_object', 'json_schema', 'text'];
  return checkOneOf(format.type, `${path}.type`, types);
}

function checkJSONSchema(format: unknown): Refusal {
  const path = 'response_format.json_schema';
  if (!isObject(format)) return wrongType(format, path, 'an object');

  const refusal =
    checkKeys(format, path, ['name', 'description', 'schema', 'strict']) ??
    checkName(format.name, `${path}.name`);
  if (refusal) return refusal;

  if (!isObject(format.schema)) {
    return wrongType(format.schema, `${path}.schema`, 'an object');
  }

  const fault = schemaFault(format.schema, format.strict === true);
  if (!fault) return;

  return invalid(
    `Invalid schema for response_format '${format.name}': ${fault}`,
    'response_format',
  );
}

function checkAsksForJSON({ messages }: ChatRequest): Refusal {
  if (messages.some((message) => /json/i.test(textOf(message)))) return;

  return invalid(
    "'messages' must contain the word 'json' in some form, to use " +
      "'response_format' of type 'json_object'.",
    'messages',
  );
}
