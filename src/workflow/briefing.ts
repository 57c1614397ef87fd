// The morning briefing: three sources at once, of which any may fail.

import * as z from 'zod';
import { mainThread, setting } from '../config.ts';
import { messageOf } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { parallel } from './arrange.ts';
import { pullRequestsOf, storiesFor, weatherIn } from './briefingSources.ts';
import type { Flow } from './flow.ts';
import { type StepOptions, step } from './step.ts';
import { workflow } from './workflow.ts';

const sourceMs = 120_000;

const request = z.object({
  city: z
    .string()
    .trim()
    .max(200)
    .nullable()
    .optional()
    .describe('The city, or null for the usual one'),
});
type Request = z.output<typeof request>;

const section = z.object({ text: z.string(), failed: z.string().array() });
type Section = z.output<typeof section>;

/** A step that never fails: its trouble takes the place of its text. */
function sourceStep(
  title: string,
  write: (request: Request, options: StepOptions) => Promise<string>,
): Flow<Request, Section> {
  return step({
    name: `get_${title.toLowerCase().replace(' ', '_')}`,
    input: request,
    output: section,

    async run(input, options) {
      const timeout = AbortSignal.timeout(sourceMs);
      const signal = AbortSignal.any([options.signal, timeout]);

      try {
        const text = await write(input, { ...options, signal });
        return { text: text && `${title}\n${text}`, failed: [] };
      } catch (error) {
        options.signal.throwIfAborted();

        const why = timeout.aborted ? 'It took too long.' : messageOf(error);
        return { text: `${title} failed: ${oneLine(why)}`, failed: [title] };
      }
    },
  });
}

/** The settings tell of the owner's life, so they count for nobody else. */
function ownersSetting(name: string, user: string): string | undefined {
  return user === mainThread.user ? setting(name) : undefined;
}

const weather = sourceStep('Weather', async (input, options) => {
  const city = input.city || ownersSetting('AGENT_BRIEFING_CITY', options.user);
  if (!city) throw new Error('Name a city, or set AGENT_BRIEFING_CITY.');

  return weatherIn(city, options);
});

const stories = sourceStep('Stories', (_, options) => storiesFor(options));

const pullRequests = sourceStep('Pull requests', async (_, options) => {
  const repo = ownersSetting('AGENT_BRIEFING_REPO', options.user);

  return repo ? pullRequestsOf(repo, options) : '';
});

export const briefing = workflow({
  name: 'briefing',
  description: 'Put together the morning briefing for the user.',
  input: request,
  output: section,
  steps: (start) =>
    start
      .next(
        parallel({
          name: 'gather',
          branches: { weather, stories, pullRequests },
        }),
      )
      .map((gathered) => {
        const sections = Object.values(gathered).filter(({ text }) => text);

        return {
          text: sections.map(({ text }) => text).join('\n\n'),
          failed: sections.flatMap(({ failed }) => failed),
        };
      }),
});
