import * as z from 'zod';
import { generateObject } from '../../generateObject.ts';
import type { AgentOptions } from '../../types.ts';
import { readContext } from '../context.ts';
import type { Stop } from '../guard.ts';
import { judgeBrief } from './briefs.ts';
import { Study } from './study.ts';

/** What the judge is asked to give back. */
export const Judgement = z.object({
  relevant: z.boolean(),
  reason: z.string(),
});

/** Lets a message on the context's topic through, and stops any other. */
export async function topicJudge(
  text: string,
  options: AgentOptions,
): Promise<string | Stop> {
  const { llm, memory, context, signal } = options;
  const { topic } = readContext(Study, context);

  const { object } = await generateObject({
    schema: Judgement,
    system: await judgeBrief(topic, memory),
    prompt: text,
    llm,
    context,
    signal,
  });

  return object.relevant ? text : { stop: object.reason };
}
