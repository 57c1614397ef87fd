// Runs against the real model that AGENT_MODEL names: `npm run test:live`.
// It asks whether the wire works. It does not judge the answers.

import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { runAgent } from '../../src/agent.ts';
import { generateObject } from '../../src/generateObject.ts';
import { llmFor } from '../../src/llmFor.ts';
import {
  configuredModel,
  findTarget,
  isPractice,
} from '../../src/model/providers.ts';
import { runResponses } from '../../src/model/responses.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { defineTool } from '../../src/tool.ts';

const model = configuredModel();
if (isPractice(model)) {
  throw new Error('These tests need a real model. Set AGENT_MODEL in .env.');
}

const apis = { [model]: llmFor(model, { onNotice: console.error }) };

// The agent needs this API only at OpenAI. Other servers may have part of it.
const isOpenAI = findTarget(model).server === 'api.openai.com';
if (isOpenAI || process.env.LIVE_RESPONSES) {
  apis[`${model}, Responses API`] = llmFor(model, { llm: runResponses });
}

const system = 'You are a helpful assistant. Be brief.';
const says = (content) => [
  { role: 'system', content: system },
  { role: 'user', content },
];

describe.each(Object.entries(apis))('%s', (_, llm) => {
  test('a message gets an answer, and its tokens are counted', async () => {
    const { message, usage } = await llm({ messages: says('Hello!') });

    expect(message.content).toMatch(/\p{L}/u);
    expect(usage.inputTokens).toBeGreaterThan(0);
    expect(usage.outputTokens).toBeGreaterThan(0);
  });

  test('the pieces of a stream add up to the answer', async () => {
    const pieces = [];
    const { message, usage } = await llm({
      messages: says('What is the capital of France?'),
      onText: (text) => pieces.push(text),
    });

    expect(message.content).toContain('Paris');
    expect(pieces.join('')).toBe(message.content);
    expect(usage.outputTokens).toBeGreaterThan(0);
  });

  test('a stream can be stopped', async () => {
    const controller = new AbortController();
    const reply = llm({
      messages: says('Tell a long story.'),
      signal: controller.signal,
      onText: () => controller.abort(),
    });

    await expect(reply).rejects.toThrow(/abort/i);
  });

  test.each([
    ['plain', undefined],
    ['streamed', () => undefined],
  ])('a tool is called, and its result is used (%s)', async (_, onEvent) => {
    const run = vi.fn(() => '18 C, sunny');
    const weather = defineTool({
      name: 'get_weather',
      description: 'Gets the weather in a city now.',
      parameters: z.object({ city: z.string() }),
      run,
    });

    const result = await runAgent({
      userMessage: 'What is the weather in Paris?',
      system,
      tools: [weather],
      memory: tempMemory(),
      llm,
      onEvent,
    });

    expect(run.mock.calls[0]?.[0].city).toContain('Paris');
    expect(result.text).toContain('18');
  });

  test('an object fits its schema', async () => {
    const { object } = await generateObject({
      schema: z.object({
        city: z.string().max(40),
        continent: z.enum(['Africa', 'Asia', 'Europe']),
      }),
      prompt: 'What is the capital of France, and on which continent is it?',
      llm,
    });

    expect(Object.keys(object)).toEqual(['city', 'continent']);
  });
});
