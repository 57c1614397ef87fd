// Plans a day out, by the weather.

import * as z from 'zod';
import { generateObject } from '../generateObject.ts';
import { branch, parallel } from './arrange.ts';
import type { Flow } from './flow.ts';
import { type Forecast, forecast, forecastFor } from './forecast.ts';
import { step } from './step.ts';
import { workflow } from './workflow.ts';

const rainLikelyPercent = 50;
const forecastMs = 15_000;

const request = z.object({
  city: z.string().trim().min(1).max(200).describe('The city, such as Oslo'),
});

const ideas = z.array(z.string());
const plan = z.object({ outdoor: ideas, indoor: ideas.optional() });

const fetchForecast = step({
  name: 'fetch_forecast',
  input: request,
  output: forecast,
  retries: 1,

  run({ city }, { signal }) {
    const timeout = AbortSignal.timeout(forecastMs);

    return forecastFor(city, AbortSignal.any([signal, timeout]));
  },
});

function planner(where: 'indoor' | 'outdoor'): Flow<Forecast, string[]> {
  return step({
    name: `plan_${where}`,
    input: forecast,
    output: ideas,

    async run({ place, sky, temperatureC }, { llm, context, signal }) {
      const { object } = await generateObject({
        schema: z.object({ [`${where}Activities`]: ideas.min(1).max(5) }),
        system: 'You plan days out. Give each activity in one sentence.',
        prompt:
          `Suggest 3 ${where} activities for ${place}. ` +
          `Today's weather: ${sky}, ${temperatureC ?? 'unknown'} °C.`,
        llm,
        context,
        signal,
      });

      return Object.values(object).flat();
    },
  });
}

const planIndoor = planner('indoor');
const planOutdoor = planner('outdoor');

const rainyDay = workflow({
  name: 'rainy_day',
  description: 'Plans for indoors, and for any dry spell.',
  input: forecast,
  output: plan,
  steps: (start) =>
    start.next(
      parallel({
        name: 'plan_both',
        branches: { indoor: planIndoor, outdoor: planOutdoor },
      }),
    ),
});

const dryDay = workflow({
  name: 'dry_day',
  description: 'Plans for outdoors.',
  input: forecast,
  output: plan,
  steps: (start) => start.next(planOutdoor).map((outdoor) => ({ outdoor })),
});

/** With no figure for the chance of rain, the sky has to tell. */
function isRainLikely({ rainChancePercent, sky }: Forecast): boolean {
  return rainChancePercent === null
    ? /rain|drizzle|shower|thunder/.test(sky)
    : rainChancePercent >= rainLikelyPercent;
}

export const activities = workflow({
  name: 'activities',
  description: 'Plan activities for a day out in a city, to suit its forecast.',
  input: request,
  output: forecast.extend(plan.shape),
  steps: (start) =>
    start
      .next(fetchForecast)
      .next(
        branch({
          name: 'rain_likely',
          when: isRainLikely,
          yes: rainyDay,
          no: dryDay,
        }),
      )
      .map((plans, { resultOf }) => ({
        ...resultOf('fetch_forecast'),
        ...plans,
      })),
});
