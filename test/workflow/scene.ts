import { afterAll, beforeEach, vi } from 'vitest';
import * as z from 'zod';
import { startPracticeServer } from '../../course/practice/server.ts';
import { ask } from '../../src/workflow/ask.ts';
import { step } from '../../src/workflow/step.ts';
import { workflow } from '../../src/workflow/workflow.ts';
import { newHome } from '../store/home.ts';

/** The names of the steps that have run in this test, with their inputs. */
export const ran = [];

/** An empty home for each test, with the practice model and its weather. */
export async function setScene() {
  const server = await startPracticeServer();

  beforeEach(() => {
    newHome();
    server.reset();
    ran.length = 0;
    vi.stubEnv('AGENT_MODEL', 'practice');
    vi.stubEnv('AGENT_PRACTICE_URL', server.baseURL);
    vi.stubEnv('AGENT_WEATHER_URL', server.url);
  });
  afterAll(() => server.close());

  return server;
}

export function does(name, run = (value) => value, more = {}) {
  return step({
    name,
    input: z.any(),
    output: z.any(),
    run(value, options) {
      ran.push(`${name}(${JSON.stringify(value) ?? ''})`);
      return run(value, options);
    },
    ...more,
  });
}

export function flowOf(steps, more = {}) {
  const any = z.any();

  return workflow({
    name: 'job',
    description: 'A job.',
    input: any,
    output: any,
    steps,
    ...more,
  });
}

export function inOrder(...flows) {
  return flowOf((start) => flows.reduce((all, one) => all.next(one), start));
}

export const howMany = ask({
  name: 'how_many',
  input: z.any(),
  answer: z.object({ count: z.number().int() }),
  question: (input) => `How many for ${JSON.stringify(input)}?`,
});

/** Options that answer the first thing that a paused result is waiting for. */
export function answering({ pending }, answer) {
  return { decisions: { [pending[0].id]: { answer } } };
}
