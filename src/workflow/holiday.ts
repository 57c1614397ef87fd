// Suggests three places, waits for a choice, and plans the trip.

import * as z from 'zod';
import { generateObject } from '../generateObject.ts';
import { ask } from './ask.ts';
import { step } from './step.ts';
import { workflow } from './workflow.ts';

const request = z.object({
  wish: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .describe('What the traveller would like, such as somewhere warm'),
});

const suggestions = z.object({
  places: z.object({ place: z.string(), reason: z.string() }).array().length(3),
});
type Suggestions = z.output<typeof suggestions>;

const itinerary = z.object({ days: z.string().array().min(1).max(14) });
const trip = z.object({ place: z.string(), ...itinerary.shape });

const suggestPlaces = step({
  name: 'suggest_places',
  input: request,
  output: suggestions,

  async run({ wish }, { llm, context, signal }) {
    const { object } = await generateObject({
      schema: suggestions,
      system: 'You are a travel agent. Give each reason in one sentence.',
      prompt: `Suggest three different places for ${wish}`,
      llm,
      context,
      signal,
    });

    return object;
  },
});

const choosePlace = ask({
  name: 'choose_place',
  input: suggestions,
  answer: z.object({
    choice: z.union([z.string(), z.number()], 'Give a number or a name'),
  }),

  question: ({ places }) =>
    [
      'Where would you like to go? Give its number or its name.',
      ...places.map(({ place, reason }, i) => `${i + 1}. ${place}: ${reason}`),
    ].join('\n'),

  check: ({ choice }, offered) =>
    placeFor(choice, offered) ? undefined : 'Choose one of the three places.',
});

/** The one place that `2`, `lisbon` or `Lisbon, Portugal` stands for. */
function placeFor(
  choice: string | number,
  { places }: Suggestions,
): string | undefined {
  const said = String(choice).trim();
  const names = places.map(({ place }) => place);
  if (/^\d+$/.test(said)) return names[Number(said) - 1];

  // Neither case nor accents count.
  const isSaid = (text: string): boolean =>
    said.localeCompare(text.trim(), 'en', { sensitivity: 'base' }) === 0;
  const inPart = names.filter((name) => name.split(',').some(isSaid));

  return names.find(isSaid) ?? (inPart.length === 1 ? inPart[0] : undefined);
}

const planTrip = step({
  name: 'plan_trip',
  input: request.extend({ place: z.string() }),
  output: trip,

  async run({ place, wish }, { llm, context, signal }) {
    const { object } = await generateObject({
      schema: itinerary,
      system:
        'You are a travel agent. Write one or two sentences for each day. ' +
        'Plan three days, unless the wish says how many.',
      prompt: `Plan a trip for ${place}. The traveller's wish: ${wish}`,
      llm,
      context,
      signal,
    });

    return { place, ...object };
  },
});

export const holiday = workflow({
  name: 'holiday',
  description:
    'Plan a holiday, vacation or trip: suggests three places, asks the user ' +
    'to choose one, and plans the days.',
  input: request,
  output: trip,
  steps: (start) =>
    start
      .next(suggestPlaces)
      .next(choosePlace)
      .map(({ choice }, { input, resultOf }) => ({
        wish: input.wish,
        // The question's check has let only a known place through.
        place: placeFor(choice, resultOf('suggest_places')) as string,
      }))
      .next(planTrip),
});
