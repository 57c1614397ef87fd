// Tool definitions, and the options that go with them.

import { type ChatRequest, isObject } from '../protocol.ts';
import {
  checkList,
  checkName,
  checkOneOf,
  invalid,
  type Refusal,
  wrongType,
} from './errors.ts';
import { schemaFault } from './schema.ts';

export function checkTools(body: Record<string, unknown>): Refusal {
  if (body.tools != null) {
    return (
      checkList(body.tools, 'tools', checkTool, 128) ??
      checkChoice(body.tool_choice, body.tools as ChatRequest['tools'])
    );
  }

  const option = ['tool_choice', 'parallel_tool_calls'].find(
    (name) => body[name] != null,
  );
  if (!option) return;

  return invalid(
    `Invalid value for '${option}': '${option}' is only allowed when ` +
      "'tools' are specified.",
    option,
  );
}

function checkTool(tool: unknown, path: string): Refusal {
  if (!isObject(tool)) return wrongType(tool, path, 'an object');

  return (
    checkOneOf(tool.type, `${path}.type`, ['function']) ??
    checkFunction(tool.function, `${path}.function`)
  );
}

export function checkFunction(definition: unknown, path: string): Refusal {
  if (!isObject(definition)) return wrongType(definition, path, 'an object');
  const { name, description, parameters, strict } = definition;

  const badName = checkName(name, `${path}.name`);
  if (badName) return badName;

  if (description != null && typeof description !== 'string') {
    return wrongType(description, `${path}.description`, 'a string');
  }

  if (parameters == null) return;
  if (!isObject(parameters)) {
    return wrongType(parameters, `${path}.parameters`, 'an object');
  }

  // `{}` is the old way to say "no parameters".
  if (!strict && Object.keys(parameters).length === 0) return;

  const fault = schemaFault(parameters, strict === true);
  if (!fault) return;

  return invalid(
    `Invalid schema for function '${name}': ${fault}`,
    `${path}.parameters`,
    'invalid_function_parameters',
  );
}

function checkChoice(choice: unknown, tools: ChatRequest['tools']): Refusal {
  if (choice == null) return;
  if (!isObject(choice)) {
    return checkOneOf(choice, 'tool_choice', ['none', 'auto', 'required']);
  }

  const badType = checkOneOf(choice.type, 'tool_choice.type', ['function']);
  if (badType) return badType;

  if (!isObject(choice.function)) {
    return wrongType(choice.function, 'tool_choice.function', 'an object');
  }

  const { name } = choice.function;
  if (tools?.some((tool) => tool.function.name === name)) return;

  return invalid(
    `Invalid value for 'tool_choice': no function named '${name}' was ` +
      "specified in the 'tools' parameter.",
    'tool_choice',
  );
}
