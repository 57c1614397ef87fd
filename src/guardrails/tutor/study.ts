import * as z from 'zod';
import type { Context } from '../../types.ts';
import { readContext } from '../context.ts';

/** What the tutor needs to find in a run's context. */
export const Study = z.object({
  topic: z.string().trim().min(1).max(100),
});
export type Study = z.infer<typeof Study>;

export function tutorInstructions(context: Context): string {
  const { topic } = readContext(Study, context);

  return [
    `You are a patient tutor. Topic: ${topic}.`,
    'Explain one idea at a time, with a small example.',
    'End with a short question that checks the student has understood.',
  ].join('\n');
}
