// Open-Meteo's two endpoints, in their real shapes, with made-up weather.

import { CITIES, type City, isIn } from './cities.ts';
import { hash } from './hash.ts';
import { fold } from './language/words.ts';
import type { RawReply } from './script.ts';

type Query = Record<string, string>;
/** For each variable: its unit, and its value on a day (0 is today). */
type Variables = Record<
  string,
  [unit: string, value: (city: City, day: number) => number | string]
>;

const isWet = (city: City) => city.weatherCode > 50;
const vary = (city: City, what: string, range: number) =>
  hash(`${city.name} ${what}`) % range;

const CURRENT: Variables = {
  temperature_2m: ['°C', (city) => city.temperature],
  apparent_temperature: ['°C', (city) => city.temperature - 1],
  relative_humidity_2m: ['%', (c) => (isWet(c) ? 80 : 45) + vary(c, 'air', 15)],
  precipitation: ['mm', (c) => (isWet(c) ? (4 + vary(c, 'rain', 20)) / 10 : 0)],
  weather_code: ['wmo code', (city) => city.weatherCode],
  wind_speed_10m: ['km/h', (city) => 4 + vary(city, 'wind', 20)],
  is_day: ['', () => 1],
};

const DAILY: Variables = {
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
const UNITS: Record<string, [string, string, (metric: number) => number]> = {
  'temperature_unit=celsius': ['°C', '°C', (n) => n],
  'temperature_unit=fahrenheit': ['°C', '°F', (n) => n * 1.8 + 32],
  'wind_speed_unit=kmh': ['km/h', 'km/h', (n) => n],
  'wind_speed_unit=ms': ['km/h', 'm/s', (n) => n / 3.6],
  'wind_speed_unit=mph': ['km/h', 'mp/h', (n) => n / 1.609],
  'wind_speed_unit=kn': ['km/h', 'kn', (n) => n / 1.852],
  'precipitation_unit=mm': ['mm', 'mm', (n) => n],
  'precipitation_unit=inch': ['mm', 'inch', (n) => n / 25.4],
};

export function search(query: Query): RawReply {
  const { name, count = '10', countryCode } = query;
  if (name === undefined) return bad("Parameter 'name' is required.");
  if (!isBetween(count, 1, 100)) {
    return bad('Parameter count must be between 1 and 100.');
  }

  const [start = '', country] = name.split(',').map((part) => part.trim());
  const results = CITIES.filter(
    (city) =>
      start.length > 2 &&
      fold(city.name).startsWith(fold(start)) &&
      [country, countryCode].every((place) => !place || isIn(city, place)),
  ).map((city) => ({
    id: CITIES.indexOf(city) + 1,
    name: city.name,
    latitude: city.latitude,
    longitude: city.longitude,
    timezone: city.timeZone,
    country: city.country,
    country_code: city.countryCode,
  }));

  return good(results[0] ? { results: results.slice(0, Number(count)) } : {});
}

export function forecast(query: Query): RawReply {
  const fault = forecastFault(query);
  if (fault) return bad(fault);

  const latitude = Number(query.latitude);
  const longitude = Number(query.longitude);
  const { timezone = 'GMT', forecast_days = '7' } = query;
  const near = nearestCity(latitude, longitude);
  const city = timezone === 'auto' ? near : { ...near, timeZone: timezone };

  const offset = utcOffset(city.timeZone);
  if (offset === undefined) return bad('Invalid timezone');

  const body: Record<string, unknown> = {
    latitude,
    longitude,
    utc_offset_seconds: offset.seconds,
    timezone: city.timeZone,
    timezone_abbreviation: offset.name,
    elevation: 0,
  };

  if (query.current) {
    const { units, values } = read(CURRENT, query.current, query, city, 0);
    body.current_units = { time: 'iso8601', interval: 'seconds', ...units };
    body.current = { time: `${date(city, 0)}T12:00`, interval: 900, ...values };
  }

  if (query.daily) {
    const { units } = read(DAILY, query.daily, query, city, 0);
    const days = Array.from({ length: Number(forecast_days) }, (_, day) => {
      const { values } = read(DAILY, query.daily ?? '', query, city, day);
      return { time: date(city, day), ...values } as Record<string, unknown>;
    });

    const names = ['time', ...Object.keys(units)];
    body.daily_units = { time: 'iso8601', ...units };
    body.daily = Object.fromEntries(
      names.map((name) => [name, days.map((day) => day[name])]),
    );
  }

  return good(body);
}

function forecastFault(query: Query): string | undefined {
  if (!isBetween(query.latitude, -90, 90)) {
    return 'Latitude must be in range of -90 to 90°.';
  }
  if (!isBetween(query.longitude, -180, 180)) {
    return 'Longitude must be in range of -180 to 180°.';
  }
  if (!isBetween(query.forecast_days ?? '7', 0, 16)) {
    return 'Forecast days is invalid. Allowed range 0 to 16.';
  }

  for (const [key, value] of Object.entries(query)) {
    if (key.endsWith('_unit') && !UNITS[`${key}=${value}`]) {
      return `Invalid value '${value}' for ${key}.`;
    }
  }

  const lists = Object.entries({ current: CURRENT, daily: DAILY, hourly: {} });
  for (const [key, variables] of lists) {
    const unknown = query[key]
      ?.split(',')
      .find((name) => name && !Object.hasOwn(variables, name));
    if (unknown) return `The practice server has no ${key} '${unknown}'.`;
  }
}

/** The listed variables on one day, in the units that the query asks for. */
function read(
  variables: Variables,
  list: string,
  query: Query,
  city: City,
  day: number,
) {
  const asked = Object.entries(query).map((pair) => UNITS[pair.join('=')]);
  const units: Record<string, string> = {};
  const values: Record<string, number | string> = {};

  for (const [name, [metric, valueOn]] of Object.entries(variables)) {
    if (!list.split(',').includes(name)) continue;

    const value = valueOn(city, day);
    const [, unit = metric, convert] =
      asked.find((u) => u?.[0] === metric) ?? [];
    units[name] = unit;
    values[name] = convert ? Number(convert(Number(value)).toFixed(1)) : value;
  }

  return { units, values };
}

function nearestCity(latitude: number, longitude: number): City {
  const distance = (city: City) =>
    Math.hypot(city.latitude - latitude, city.longitude - longitude);
  return CITIES.reduce((a, b) => (distance(b) < distance(a) ? b : a));
}

// Making a formatter is slow, and a forecast needs a date for each day.
const formatters = new Map<string, Intl.DateTimeFormat>();

/** Nothing, if there is no such time zone. */
function utcOffset(timeZone: string) {
  try {
    const formatter =
      formatters.get(timeZone) ??
      new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'shortOffset' });
    formatters.set(timeZone, formatter);

    const [name = 'GMT', sign = '+', hours = 0, minutes = 0] =
      /GMT([+-])(\d+)(?::(\d+))?/.exec(formatter.format()) ?? [];
    const size = Number(hours) * 3600 + Number(minutes) * 60;
    return { name, seconds: sign === '-' ? -size : size };
  } catch {
    return undefined;
  }
}

function date(city: City, day: number): string {
  const seconds = (utcOffset(city.timeZone)?.seconds ?? 0) + day * 86_400;
  return new Date(Date.now() + seconds * 1000).toISOString().slice(0, 10);
}

function isBetween(text: string | undefined, low: number, high: number) {
  return Boolean(text) && Number(text) >= low && Number(text) <= high;
}

function good(body: object): RawReply {
  const marks = { generationtime_ms: 0.1, practice: true };
  return { status: 200, body: { ...body, ...marks } };
}

function bad(reason: string): RawReply {
  return { status: 400, body: { error: true, reason, practice: true } };
}
