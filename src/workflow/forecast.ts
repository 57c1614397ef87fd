// The weather in a city, as data that a step can pass on.

import * as z from 'zod';
import { findPlace, getForecast } from '../tools/openMeteo.ts';

export const forecast = z.object({
  place: z.string(),
  sky: z.string(),
  temperatureC: z.number().nullable(),
  rainChancePercent: z.number().nullable(),
  source: z.string(),
});
export type Forecast = z.output<typeof forecast>;

export async function forecastFor(
  city: string,
  signal: AbortSignal,
): Promise<Forecast> {
  const place = await findPlace(city, signal);
  if (!place) throw new Error(`No city called "${city}" was found.`);

  return { place: place.name, ...(await getForecast(place, signal)) };
}
