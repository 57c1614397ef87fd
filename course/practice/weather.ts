// Open-Meteo's two endpoints, in their real shapes, with made-up weather.

import { CITIES, type City, isIn } from './cities.ts';
import {
  CURRENT,
  DAILY,
  date,
  UNITS,
  utcOffset,
  type Variables,
} from './climate.ts';
import { fold } from './language/words.ts';
import type { RawReply } from './script.ts';

type Query = Record<string, string>;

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
): { units: Record<string, string>; values: Record<string, number | string> } {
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

function isBetween(
  text: string | undefined,
  low: number,
  high: number,
): boolean {
  return Boolean(text) && Number(text) >= low && Number(text) <= high;
}

function good(body: object): RawReply {
  const marks = { generationtime_ms: 0.1, practice: true };
  return { status: 200, body: { ...body, ...marks } };
}

function bad(reason: string): RawReply {
  return { status: 400, body: { error: true, reason, practice: true } };
}
