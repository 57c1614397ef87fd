import * as z from 'zod';
import { generateObject } from '../../generateObject.ts';
import type { AgentOptions } from '../../types.ts';
import { readContext } from '../context.ts';
import { enhancerBrief } from './briefs.ts';
import { Study } from './study.ts';

const Rewrite = z.object({ question: z.string() });

// A longer message has detail, such as code, that a rewrite could lose.
const longestRewritten = 200;

/** Rewrites a short question to be clearer, and tells the student so. */
export async function questionEnhancer(
  text: string,
  options: AgentOptions,
): Promise<string> {
  if (text.length > longestRewritten) return text;

  const { llm, memory, context, signal, onEvent } = options;
  const { topic } = readContext(Study, context);

  const { object } = await generateObject({
    schema: Rewrite,
    system: await enhancerBrief(topic, memory),
    prompt: text,
    llm,
    context,
    signal,
  });

  const question = object.question.trim();
  if (!question || question === text) return text;

  onEvent?.({ type: 'notice', text: `Asking: ${question}` });
  return question;
}
