import * as z from 'zod';
import { urlSetting } from '../config.ts';
import { fetchJson } from './fetchJson.ts';

const credit = 'Weather data by Open-Meteo.com (https://open-meteo.com/)';

export interface Place {
  /** Such as "Oslo, Norway". */
  name: string;
  latitude: number;
  longitude: number;
}

export interface Forecast {
  sky: string;
  temperatureC: number | null;
  windKmh: number | null;
  /** The highest chance of rain today. */
  rainChancePercent: number | null;
  /** Who to credit. Show it wherever the data is shown. */
  source: string;
}

// A search that finds nothing has no `results` at all.
const searchReply = z.object({
  results: z
    .object({
      name: z.string(),
      /** The state or region. */
      admin1: z.string().optional(),
      country: z.string().optional(),
      latitude: z.number(),
      longitude: z.number(),
    })
    .array()
    .optional(),
});

const reading = z.number().nullable().default(null);
const forecastReply = z.object({
  current: z.object({
    weather_code: reading,
    temperature_2m: reading,
    wind_speed_10m: reading,
  }),
  daily: z
    .object({ precipitation_probability_max: reading.array().optional() })
    .optional(),
  practice: z.boolean().optional(),
});

/** The best match for a name such as "Oslo" or "Paris, France", if any. */
export async function findPlace(
  city: string,
  signal?: AbortSignal,
): Promise<Place | undefined> {
  const url = address('geocoding-api', 'search', { name: city, count: '1' });
  const { results } = await fetchJson('weather', url, searchReply, signal);

  const match = results?.[0];
  if (!match) return undefined;

  // The region shows which of a country's Portlands was found.
  const { name, admin1, country, latitude, longitude } = match;
  const names = new Set([name, admin1, country].filter(Boolean));

  return { name: [...names].join(', '), latitude, longitude };
}

/** The weather at a place now. */
export async function getForecast(
  place: Place,
  signal?: AbortSignal,
): Promise<Forecast> {
  const url = address('api', 'forecast', {
    latitude: String(place.latitude),
    longitude: String(place.longitude),
    current: 'weather_code,temperature_2m,wind_speed_10m',
    daily: 'precipitation_probability_max',
    forecast_days: '1',
    timezone: 'auto',
  });
  const reply = await fetchJson('weather', url, forecastReply, signal);
  const { current, daily, practice } = reply;

  return {
    sky: describeSky(current.weather_code),
    temperatureC: current.temperature_2m,
    windKmh: current.wind_speed_10m,
    rainChancePercent: daily?.precipitation_probability_max?.[0] ?? null,
    source: practice ? 'Made-up practice data, not real weather' : credit,
  };
}

function address(
  host: string,
  endpoint: string,
  query: Record<string, string>,
): string {
  const base =
    urlSetting('AGENT_WEATHER_URL') ?? `https://${host}.open-meteo.com`;

  return `${base}/v1/${endpoint}?${new URLSearchParams(query)}`;
}

// The World Meteorological Organization's weather codes, in plain words.
const skies: Record<string, number[]> = {
  clear: [0],
  'mainly clear': [1],
  'partly cloudy': [2],
  overcast: [3],
  fog: [45, 48],
  drizzle: [51, 53, 55],
  'freezing drizzle': [56, 57],
  'light rain': [61],
  rain: [63],
  'heavy rain': [65],
  'freezing rain': [66, 67],
  snow: [71, 73, 77],
  'heavy snow': [75],
  showers: [80, 81, 82],
  'snow showers': [85, 86],
  thunderstorm: [95],
  'thunderstorm with hail': [96, 99],
};

function describeSky(code: number | null): string {
  const match = Object.entries(skies).find(
    ([, codes]) => code !== null && codes.includes(code),
  );

  return match?.[0] ?? 'unknown';
}
