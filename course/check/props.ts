// Things that checks hand to the learner's code. None depends on that code.
import { setTimeout as sleep } from 'node:timers/promises';
import { tempMemory } from '../../src/store/temp.ts';
import type {
  Memory,
  Message,
  Tool,
  ToolCall,
  ToolOptions,
} from '../../src/types.ts';
import type { ChatMessage, ChatRequest } from '../practice/protocol.ts';
import type { PracticeServer } from '../practice/server.ts';
import { must } from './check.ts';

export interface FakeTool extends Tool {
  /** The arguments of each time it ran. */
  runs: unknown[];
}

/** A tool that takes `{ city }` or nothing, and notes each time it runs. */
export function fakeTool(
  name: string,
  run: (args: { city?: string }, options: ToolOptions) => unknown = () => 'ok',
  extra: Partial<Tool> = {},
): FakeTool {
  const runs: unknown[] = [];
  const parameters = {
    type: 'object',
    properties: { city: { type: 'string' } },
  };

  return {
    name,
    runs,
    definition: { type: 'function', function: { name, parameters } },
    parse(args: { city?: unknown }): unknown {
      if (args.city === undefined) return {};
      if (typeof args.city === 'string') return { city: args.city.trim() };

      throw new Error('city must be a string');
    },
    run(args: { city?: string }, options: ToolOptions): unknown {
      runs.push(args);
      return run(args, options);
    },
    ...extra,
  };
}

/** A memory that, like a file, takes a moment to save. */
export function slowMemory(start: Message[] = []): Memory {
  const memory = tempMemory(start);

  return {
    ...memory,
    addMessages: (messages) =>
      sleep(2).then(() => memory.addMessages(messages)),
  };
}

/** A call as a model makes it. Text as `args` is sent just as it is. */
export function toolCall(
  name: string,
  args: unknown = {},
  id = 'call_1',
): ToolCall {
  const json = typeof args === 'string' ? args : JSON.stringify(args);

  return { id, type: 'function', function: { name, arguments: json } };
}

export const user = (content: string): Message => ({ role: 'user', content });

export const assistant = (content: string): Message => ({
  role: 'assistant',
  content,
});

export function calling(...tool_calls: ToolCall[]): Message {
  return { role: 'assistant', content: null, tool_calls };
}

export function result(tool_call_id: string, content: string): Message {
  return { role: 'tool', tool_call_id, content };
}

/** The body of request `number`, counted from 1. Fails if it was not made. */
export function sent(server: PracticeServer, number: number): ChatRequest {
  const body = server.requests[number - 1]?.body;

  must(body, `The model was never sent request ${number}.`, {
    seen: `${server.requests.length} request(s)`,
    expected: `at least ${number}`,
  });
  return body;
}

export function rolesOf(messages: (Message | ChatMessage)[]): string[] {
  return messages.map((message) => message.role);
}

export function textsOf(messages: (Message | ChatMessage)[]): unknown[] {
  return messages.map((message) => message.content);
}
