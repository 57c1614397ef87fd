import { generateObject } from '../generateObject.ts';
import type { LLM, LLMRequest } from '../types.ts';
import type { Job } from './job.ts';
import {
  progressOf,
  type Route,
  routerInstructions,
  routeSchema,
} from './route.ts';

/** Asks the model which of the request's tools acts next, or for `done`. */
export async function chooseRoute(
  job: Job,
  llm: LLM,
  request: LLMRequest,
): Promise<Route> {
  const { tools = [], context, signal } = request;
  const names = tools.map((tool) => tool.name);

  const { object } = await generateObject({
    name: 'route',
    schema: routeSchema([...names, 'done']),
    system: routerInstructions(tools),
    prompt: progressOf(job),
    llm,
    context,
    signal,
  });

  return object;
}
