import { runLLM } from '../llm.ts';
import { openMemory } from '../memory.ts';
import { parseJson } from '../text/json.ts';
import type { Agent, LLM, LLMReply, LLMRequest, Message } from '../types.ts';
import {
  chain,
  type OutputProcessor,
  processObject,
  processText,
} from './filter.ts';
import { type Blocked, guardFailed, runGuard, stoppedBy } from './guard.ts';

/** Processes what the model says before the agent can show it or save it. */
export function withOutputProcessors(
  agent: Agent,
  processors: OutputProcessor[],
): Agent {
  return (options) => {
    const { llm = runLLM, memory = openMemory() } = options;
    const processed = processOutput(llm, processors);

    // A resume may end without a model. A new message always needs one.
    let mustAsk = options.userMessage !== undefined;

    function ask(request: LLMRequest): Promise<LLMReply> {
      mustAsk = false;
      return processed(request);
    }

    // A guard that has been wired out must not look as if it works.
    async function addMessages(messages: Message[]): Promise<void> {
      if (mustAsk && messages.some(({ role }) => role === 'assistant')) {
        throw new Error(
          'The agent inside this guard ignored `options.llm`, so its reply ' +
            'was not processed. Pass the model in from outside the guard.',
        );
      }
      await memory.addMessages(messages);
    }

    const guarded = { llm: ask, memory: { ...memory, addMessages } };
    return agent({ ...options, ...guarded }).catch(stoppedBy);
  };
}

/** The same round a model. It throws `Blocked` if a processor says stop. */
export function processOutput(llm: LLM, processors: OutputProcessor[]): LLM {
  return (request) =>
    request.format
      ? askForObject(llm, request, processors)
      : askForText(llm, request, processors);
}

async function askForText(
  llm: LLM,
  request: LLMRequest,
  processors: OutputProcessor[],
): Promise<LLMReply> {
  const { onText, signal } = request;
  const filter = chain(processors);

  let heard = '';
  let shown = '';
  let failure: Blocked | undefined;

  function show(text: string): void {
    shown += text;
    if (text) onText?.(text);
  }

  // An error thrown from here would be taken for a fault of the provider.
  function hear(piece: string): void {
    heard += piece;
    try {
      if (!failure) show(filter.write(piece));
    } catch (error) {
      failure = guardFailed(error);
    }
  }

  // If the stream breaks, what is held stays unseen: it may be half a secret.
  const reply = await llm({ ...request, onText: onText && hear });
  if (failure) throw failure;
  if (heard) show(await runGuard(() => filter.end(), signal));

  const { content } = reply.message;
  if (!content) return reply;
  if (content === heard) return saying(shown, reply);

  return saying(await processText(content, processors, signal), reply);
}

// JSON is not streamed: an escape could hide a secret from a filter, and a
// filter could break the syntax. Each string is processed on its own.
async function askForObject(
  llm: LLM,
  request: LLMRequest,
  processors: OutputProcessor[],
): Promise<LLMReply> {
  const { onText, signal } = request;

  const reply = await llm({ ...request, onText: undefined });
  const { content } = reply.message;
  if (!content) return reply;

  const object = parseJson(content);
  const text =
    object === undefined
      ? await processText(content, processors, signal)
      : JSON.stringify(await processObject(object, processors, signal));

  onText?.(text);
  return saying(text, reply);
}

function saying(content: string, reply: LLMReply): LLMReply {
  const message = { ...reply.message, content };
  message.refusal &&= content;

  return { ...reply, message };
}
