import * as z from 'zod';
import { defineTool } from '../tool.ts';
import type { Tool } from '../types.ts';
import { findPlace, getForecast } from './openMeteo.ts';

/** Looks a city up, then fetches its weather. */
export const getWeather: Tool = defineTool({
  name: 'get_weather',
  description: 'Get the weather in a city now: temperature, wind and rain.',
  parameters: z.object({
    city: z.string().describe('The name of the city, such as Oslo'),
  }),

  async run({ city }, { signal }) {
    const place = await findPlace(city, signal);
    if (!place) throw new Error(`No city called "${city}" was found.`);

    const forecast = await getForecast(place, signal);

    return { place: place.name, ...forecast };
  },
});
