// The made-up weather: the same for a city every time, but for the dates.

import type { City } from './cities.ts';
import { hash } from './hash.ts';

/** For each variable: its unit, and its value on a day (0 is today). */
export type Variables = Record<
  string,
  [unit: string, value: (city: City, day: number) => number | string]
>;

const isWet = (city: City) => city.weatherCode > 50;
const vary = (city: City, what: string, range: number) =>
  hash(`${city.name} ${what}`) % range;

export const CURRENT: Variables = {
  temperature_2m: ['°C', (city) => city.temperature],
  apparent_temperature: ['°C', (city) => city.temperature - 1],
  relative_humidity_2m: ['%', (c) => (isWet(c) ? 80 : 45) + vary(c, 'air', 15)],
  precipitation: ['mm', (c) => (isWet(c) ? (4 + vary(c, 'rain', 20)) / 10 : 0)],
  weather_code: ['wmo code', (city) => city.weatherCode],
  wind_speed_10m: ['km/h', (city) => 4 + vary(city, 'wind', 20)],
  is_day: ['', () => 1],
};

export const DAILY: Variables = {
  weather_code: ['wmo code', (city) => city.weatherCode],
  temperature_2m_max: ['°C', (c, d) => c.temperature + 1 + vary(c, `+${d}`, 4)],
  temperature_2m_min: ['°C', (c, d) => c.temperature - 3 - vary(c, `-${d}`, 4)],
  precipitation_sum: ['mm', (c, d) => (isWet(c) ? 3 + vary(c, `${d}`, 12) : 0)],
  precipitation_probability_max: [
    '%',
    (city, day) => (isWet(city) ? 80 : 0) + vary(city, `${day}%`, 16),
  ],
  wind_speed_10m_max: ['km/h', (c, d) => 24 + vary(c, `wind ${d}`, 10)],
  sunrise: ['iso8601', (city, day) => `${date(city, day)}T06:30`],
  sunset: ['iso8601', (city, day) => `${date(city, day)}T18:30`],
};

/** By the parameter that asks for it: the metric unit, ours, and the sum. */
export const UNITS: Record<
  string,
  [string, string, (metric: number) => number]
> = {
  'temperature_unit=celsius': ['°C', '°C', (n) => n],
  'temperature_unit=fahrenheit': ['°C', '°F', (n) => n * 1.8 + 32],
  'wind_speed_unit=kmh': ['km/h', 'km/h', (n) => n],
  'wind_speed_unit=ms': ['km/h', 'm/s', (n) => n / 3.6],
  'wind_speed_unit=mph': ['km/h', 'mp/h', (n) => n / 1.609],
  'wind_speed_unit=kn': ['km/h', 'kn', (n) => n / 1.852],
  'precipitation_unit=mm': ['mm', 'mm', (n) => n],
  'precipitation_unit=inch': ['mm', 'inch', (n) => n / 25.4],
};

// Making a formatter is slow, and a forecast needs a date for each day.
const formatters = new Map<string, Intl.DateTimeFormat>();

/** Nothing, if there is no such time zone. */
export function utcOffset(
  timeZone: string,
): { name: string; seconds: number } | undefined {
  try {
    const formatter = formatters.getOrInsertComputed(
      timeZone,
      () =>
        new Intl.DateTimeFormat('en', {
          timeZone,
          timeZoneName: 'shortOffset',
        }),
    );

    const [name = 'GMT', sign = '+', hours = 0, minutes = 0] =
      /GMT([+-])(\d+)(?::(\d+))?/.exec(formatter.format()) ?? [];
    const size = Number(hours) * 3600 + Number(minutes) * 60;
    return { name, seconds: sign === '-' ? -size : size };
  } catch {
    return undefined;
  }
}

export function date(city: City, day: number): string {
  const seconds = (utcOffset(city.timeZone)?.seconds ?? 0) + day * 86_400;
  return new Date(Date.now() + seconds * 1000).toISOString().slice(0, 10);
}
