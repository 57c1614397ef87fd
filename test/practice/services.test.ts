import { expect, test } from 'vitest';
import { CITIES } from '../../course/practice/cities.ts';
import { overloaded } from '../../course/practice/faults.ts';
import { connect } from './connect.ts';

const { server, client } = await connect();

async function get(path, query) {
  const search = new URLSearchParams(query);
  const response = await fetch(`${server.url}/v1/${path}?${search}`);
  return { status: response.status, ...(await response.json()) };
}

async function forecast(name, query) {
  const [{ latitude, longitude }] = (await get('search', { name })).results;
  return get('forecast', { latitude, longitude, timezone: 'auto', ...query });
}

async function embed(input, more = {}) {
  const { data } = await client.embeddings.create({
    model: 'm',
    input,
    ...more,
  });
  return data.map(({ embedding }) => embedding);
}

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

test.each([
  ['oslo', ['NO']],
  ['Sao Pau', ['BR']],
  ['Paris', ['FR', 'US']],
  ['Paris, France', ['FR']],
  ['Paris, Peru', undefined],
  ['Atlantis', undefined],
  ['O', undefined],
])('a search for %j finds cities in %j', async (name, countries) => {
  const reply = await get('search', { name });

  expect(reply).toMatchObject({ status: 200, practice: true });
  expect(reply.results?.map((city) => city.country_code)).toEqual(countries);
  expect(server.others).toMatchObject([
    { path: '/v1/search', query: { name } },
  ]);
});

test("a forecast has Open-Meteo's shape and the units asked for", async () => {
  const reply = await forecast('Tokyo', {
    current: 'temperature_2m,weather_code',
    daily: 'temperature_2m_max',
    forecast_days: 2,
    temperature_unit: 'fahrenheit',
  });
  const date = expect.stringMatching(/^\d{4}-\d\d-\d\d$/);

  expect(reply).toMatchObject({
    practice: true,
    timezone: 'Asia/Tokyo',
    utc_offset_seconds: 9 * 3600,
    current_units: { temperature_2m: '°F' },
    current: { temperature_2m: 64.4, weather_code: 1 },
    daily: { time: [date, date], temperature_2m_max: { length: 2 } },
  });
});

test.each([
  ['Bergen', true],
  ['London', true],
  ['Lima', false],
  ['Cairo', false],
])('rain in %s is likely every day: %s', async (city, isLikely) => {
  const name = 'precipitation_probability_max';
  const { daily } = await forecast(city, { daily: name });
  expect(daily[name].map((n) => n > 50)).toEqual(Array(7).fill(isLikely));
});

test("each city's time zone is real, and suits its longitude", async () => {
  for (const { name, latitude, longitude } of CITIES) {
    const query = { latitude, longitude, timezone: 'auto' };
    const hours = (await get('forecast', query)).utc_offset_seconds / 3600;
    expect(Math.abs(hours - longitude / 15), name).toBeLessThan(2.5);
  }
});

test.each([
  ['search', {}],
  ['search', { name: 'Oslo', count: 0 }],
  ['forecast', { latitude: 'undefined', longitude: 0 }],
  ['forecast', { latitude: 0, longitude: 181 }],
  ['forecast', { latitude: 0, longitude: 0, current: 'mood' }],
  ['forecast', { latitude: 0, longitude: 0, forecast_days: 17 }],
  ['forecast', { latitude: 0, longitude: 0, timezone: 'Mars' }],
  ['forecast', { latitude: 0, longitude: 0, temperature_unit: 'kelvin' }],
])('%s with %j is a 400 with a reason', async (path, query) => {
  const reason = expect.any(String);
  expect(await get(path, query)).toMatchObject({ status: 400, reason });
});

test('texts that share words have close embeddings', async () => {
  const [question, near, far] = await embed([
    'Where did I park the cars?',
    'My car is parked on level three.',
    'Where did I put the soup?',
  ]);

  expect(dot(question, near)).toBeGreaterThan(0.5);
  expect(dot(question, far)).toBeLessThan(0.2);
});

test.each(['green tea', 'the', '?'])(
  '%j has one unit vector, as floats or as base64',
  async (text) => {
    const [floats] = await embed(text, { encoding_format: 'float' });

    expect(floats).toHaveLength(256);
    expect(dot(floats, floats)).toBeCloseTo(1);
    expect(await embed(text)).toEqual([floats]);
  },
);

test.each([
  ['empty string', ''],
  ['empty array', []],
  ['maximum length 2048', Array(2049).fill('a')],
  ['8192 tokens', 'word'.repeat(8193)],
  ['300000 tokens', Array(40).fill('word'.repeat(8000))],
])('embeddings refuse input with: %s', async (message, input) => {
  await expect(embed(input)).rejects.toThrow(new RegExp(`^400.*${message}`));
});

test('embeddings can be made to fail, and to work again', async () => {
  const create = () => client.embeddings.create({ model: 'm', input: 'a' });

  server.failEmbeddings(overloaded);
  await expect(create()).rejects.toMatchObject({ status: 503 });

  server.failEmbeddings(undefined);
  expect(await create()).toMatchObject({ practice: true });
});
