import * as z from 'zod';
import { defineTool } from '../tool.ts';
import type { Tool } from '../types.ts';

export const getTime: Tool = defineTool({
  name: 'get_time',
  description: 'Get the current date and time, here or in another time zone.',
  parameters: z.object({
    timeZone: z
      .string()
      .nullable()
      .optional()
      .describe('An IANA time zone such as Asia/Tokyo, or null for local time'),
  }),

  run({ timeZone }) {
    // An unknown zone throws, and the error goes back to the model.
    const clock = new Intl.DateTimeFormat('en-GB', {
      dateStyle: 'full',
      timeStyle: 'short',
      timeZone: timeZone || undefined,
    });

    return {
      time: clock.format(new Date()),
      timeZone: clock.resolvedOptions().timeZone,
    };
  },
});
