// The shape of each message, taken by itself.

import { isObject } from '../protocol.ts';
import {
  checkKeys,
  checkList,
  checkName,
  checkOneOf,
  checkString,
  invalid,
  type Refusal,
  wrongType,
} from './errors.ts';

// OpenAI overlooks other keys, but Groq and Gemini refuse them. Refusing them
// here shows when a field that was meant to stay local reaches the wire.
const KEYS_BY_ROLE: Record<string, string[]> = {
  system: [],
  developer: [],
  user: [],
  assistant: ['tool_calls', 'refusal', 'annotations', 'audio', 'function_call'],
  tool: ['tool_call_id'],
};
const ROLES = Object.keys(KEYS_BY_ROLE);
const PARTS = ['text', 'image_url', 'input_audio', 'refusal', 'file'];

export function checkMessages(messages: unknown): Refusal {
  return checkList(messages, 'messages', checkMessage);
}

function checkMessage(message: unknown, path: string, index: number): Refusal {
  if (!isObject(message)) return wrongType(message, path, 'an object');

  const unknownRole = checkOneOf(message.role, `${path}.role`, ROLES);
  if (unknownRole) return unknownRole;

  const ownKeys = KEYS_BY_ROLE[String(message.role)] ?? [];
  const refusal =
    checkKeys(message, path, ['role', 'content', 'name', ...ownKeys]) ??
    checkContent(message, path, index);
  if (refusal) return refusal;

  if (message.role === 'tool') {
    return checkString(message.tool_call_id, `${path}.tool_call_id`);
  }

  if (message.tool_calls != null) {
    return checkList(message.tool_calls, `${path}.tool_calls`, checkCall);
  }
}

function checkContent(
  { role, content, tool_calls }: Record<string, unknown>,
  path: string,
  index: number,
): Refusal {
  if (typeof content === 'string') return;

  if (content == null) {
    if (tool_calls != null) return;
    return invalid(
      "Invalid value for 'content': expected a string, got null.",
      `messages.[${index}].content`,
    );
  }

  if (!Array.isArray(content)) {
    const expected = 'one of a string or array of objects';
    return wrongType(content, `${path}.content`, expected);
  }

  return checkList(content, `${path}.content`, (part, at) => {
    if (!isObject(part)) return wrongType(part, at, 'an object');

    if (part.type === 'text' && typeof part.text !== 'string') {
      return wrongType(part.text, `${at}.text`, 'a string');
    }

    if (part.type === 'image_url' && role !== 'user') {
      return invalid(
        `Invalid '${path}'. Image URLs are only allowed for messages with ` +
          `role 'user', but this message with role '${role}' contains an ` +
          'image URL.',
        path,
        'invalid_value',
      );
    }

    const allowed = role === 'tool' ? ['text'] : PARTS;
    return checkOneOf(part.type, `${at}.type`, allowed);
  });
}

function checkCall(call: unknown, path: string): Refusal {
  if (!isObject(call)) return wrongType(call, path, 'an object');

  return (
    checkKeys(call, path, ['id', 'type', 'function']) ??
    checkString(call.id, `${path}.id`, 40) ??
    checkOneOf(call.type, `${path}.type`, ['function']) ??
    checkCalled(call.function, `${path}.function`)
  );
}

function checkCalled(called: unknown, path: string): Refusal {
  if (!isObject(called)) return wrongType(called, path, 'an object');

  if (typeof called.arguments !== 'string') {
    return wrongType(called.arguments, `${path}.arguments`, 'a string');
  }

  return (
    checkKeys(called, path, ['name', 'arguments']) ??
    checkName(called.name, `${path}.name`, Infinity)
  );
}
