import * as z from 'zod';
import { defineTool } from '../tool.ts';
import type { Tool } from '../types.ts';
import { getTopStories } from './hackerNews.ts';

export const topStories: Tool = defineTool({
  name: 'top_stories',
  description: 'Get the top stories on Hacker News: the tech news headlines.',
  parameters: z.object({
    count: z
      .number()
      .int()
      .min(1)
      .max(30)
      .nullable()
      .optional()
      .describe('How many stories, or null for 10'),
  }),

  run: ({ count }, { signal }) => getTopStories(count ?? 10, signal),
});
