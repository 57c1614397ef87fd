// What the Responses API refuses.

import { isObject } from '../protocol.ts';
import {
  checkKeys,
  checkList,
  checkName,
  checkOneOf,
  checkString,
  firstRefusal,
  invalid,
  type Refusal,
  wrongType,
} from '../strict/errors.ts';
import { checkContext } from '../strict/models.ts';
import { checkFormat, noModel } from '../strict/parameters.ts';
import { checkFunction } from '../strict/tools.ts';
import { notJSON } from '../strict.ts';
import { asChat, type ResponsesRequest } from './request.ts';

type Fields = Record<string, unknown>;

// The server keeps nothing, so `previous_response_id` is not among them.
const KNOWN = `
  include input instructions max_output_tokens metadata model
  parallel_tool_calls prompt_cache_key reasoning safety_identifier service_tier
  store stream temperature text tool_choice tools top_p truncation user`
  .trim()
  .split(/\s+/);

const KEYS_BY_TYPE: Record<string, string[]> = {
  message: ['role', 'content', 'phase'],
  function_call: ['call_id', 'name', 'arguments'],
  function_call_output: ['call_id', 'output'],
  reasoning: ['summary', 'content', 'encrypted_content'],
};
const ROLES = ['assistant', 'system', 'developer', 'user'];

/** Why OpenAI would refuse this Responses request, if it would. */
export function refuseResponses(body: unknown): Refusal {
  if (!isObject(body)) return notJSON;
  if (!body.model) return noModel;

  const malformed =
    checkKeys(body, '', KNOWN) ??
    checkInput(body.input) ??
    checkTools(body.tools ?? []);
  if (malformed) return malformed;

  const chat = asChat(body as unknown as ResponsesRequest);
  return checkFormat(chat) ?? checkContext(chat);
}

function checkInput(input: unknown): Refusal {
  if (typeof input === 'string') return;

  return checkList(input, 'input', checkItem) ?? checkOrder(input as Fields[]);
}

function checkItem(item: unknown, path: string): Refusal {
  if (!isObject(item)) return wrongType(item, path, 'an object');

  const { type = 'message' } = item;
  const ownKeys = KEYS_BY_TYPE[String(type)] ?? [];
  const refusal =
    checkOneOf(type, `${path}.type`, Object.keys(KEYS_BY_TYPE)) ??
    checkKeys(item, path, ['type', 'id', 'status', ...ownKeys]);
  if (refusal) return refusal;

  if (type === 'reasoning') return checkReasoning(item, path);
  if (type === 'message') {
    return (
      checkOneOf(item.role, `${path}.role`, ROLES) ??
      checkText(item.content, `${path}.content`)
    );
  }

  return (
    checkString(item.call_id, `${path}.call_id`, 64) ??
    (type === 'function_call'
      ? (checkName(item.name, `${path}.name`) ??
        checkText(item.arguments, `${path}.arguments`))
      : checkText(item.output, `${path}.output`))
  );
}

function checkText(text: unknown, path: string): Refusal {
  if (typeof text === 'string') return;
  if (Array.isArray(text) && text.every(isObject)) return;

  return wrongType(text, path, 'one of a string or array of objects');
}

function checkReasoning(item: Fields, path: string): Refusal {
  if (!Array.isArray(item.summary)) {
    return wrongType(item.summary, `${path}.summary`, 'an array');
  }
  if (item.encrypted_content) return;

  return invalid(
    `Item with id '${item.id}' not found. Items are not persisted when ` +
      '`store` is set to false.',
    'input',
  );
}

/** Each call has a result somewhere after it, and each result a call. */
function checkOrder(items: Fields[]): Refusal {
  const open = new Set<unknown>();

  for (const { type, call_id: id } of items) {
    if (type === 'function_call') open.add(id);
    if (type === 'function_call_output' && !open.delete(id)) {
      return invalid(
        `No tool call found for function call output with call_id ${id}.`,
        'input',
      );
    }
  }

  const [id] = open;
  if (id === undefined) return;
  return invalid(`No tool output found for function call ${id}.`, 'input');
}

function checkTools(tools: unknown): Refusal {
  if (!Array.isArray(tools)) return wrongType(tools, 'tools', 'an array');

  // A tool is flat here: it has no `function` inside it.
  return firstRefusal(
    tools,
    (tool, index) =>
      checkFunction(tool, `tools[${index}]`) ??
      checkOneOf(tool.type, `tools[${index}].type`, ['function']),
  );
}
