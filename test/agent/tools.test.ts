import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toolCall } from '../../course/check/props.ts';
import { runTool } from '../../src/toolRunner.ts';
import {
  listNotes,
  noteTools,
  readNote,
  writeNote,
} from '../../src/tools/notes.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { read, write } from '../support/files.ts';
import { setUp } from '../support/server.ts';

const use = async (tool, args = {}) =>
  (await runTool(toolCall(tool.name, args), [tool])).content;

async function weatherService(forecast, status = 200, where = {}) {
  const place = {
    name: 'Oslo',
    admin1: 'Oslo',
    country: 'Norway',
    latitude: 59.9,
    longitude: 10.7,
    ...where,
  };
  const asked = [];

  const server = createServer(({ url }, response) => {
    asked.push(new URL(url, 'http://x'));
    const isSearch = url.startsWith('/v1/search');
    response
      .writeHead(isSearch ? 200 : status)
      .end(JSON.stringify(isSearch ? { results: [place] } : forecast));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  vi.stubEnv('AGENT_WEATHER_URL', `http://127.0.0.1:${server.address().port}/`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  return asked;
}

test('get_time tells the time in a zone, and refuses an unknown one', async () => {
  vi.setSystemTime('2027-03-01T23:30:00Z');
  onTestFinished(() => void vi.useRealTimers());

  expect(await use(getTime, { timeZone: 'Asia/Tokyo' })).toMatch(
    /2 March 2027.*08:30/,
  );
  expect(await use(getTime)).toContain('March 2027');
  expect(await use(getTime, { timeZone: 'Mars/Olympus' })).toMatch(
    /^Error: .*Mars/,
  );
});

test('get_weather looks the city up, then credits Open-Meteo', async () => {
  const asked = await weatherService({
    current: { weather_code: 63, temperature_2m: 0, wind_speed_10m: null },
    daily: { precipitation_probability_max: [80] },
  });

  expect(JSON.parse(await use(getWeather, { city: 'Oslo & co#' }))).toEqual({
    place: 'Oslo, Norway',
    sky: 'rain',
    temperatureC: 0,
    windKmh: null,
    rainChancePercent: 80,
    source: 'Weather data by Open-Meteo.com (https://open-meteo.com/)',
  });
  expect(asked[0].searchParams.get('name')).toBe('Oslo & co#');
  expect(asked[1].searchParams.get('latitude')).toBe('59.9');
});

test('get_weather says which place of that name it found', async () => {
  const where = { name: 'Portland', admin1: 'Oregon', country: 'USA' };
  await weatherService({ current: {} }, 200, where);

  expect(await use(getWeather, { city: 'Portland' })).toContain(
    'Portland, Oregon, USA',
  );
});

test('get_weather says when the service fails', async () => {
  await weatherService({ error: true, reason: 'Too many' }, 429);

  expect(await use(getWeather, { city: 'Oslo' })).toMatch(
    /^Error: .*429.*Too many/,
  );
});

test('get_weather says when there is no such city', async () => {
  const { server } = await setUp();

  expect(await use(getWeather, { city: 'Atlantis' })).toMatch(
    /^Error: No city/,
  );
  expect(server.others.map(({ path }) => path)).toEqual(['/v1/search']);
});

test('notes are written, listed and read, and old text is kept', async () => {
  const { home } = await setUp();
  expect(await use(listNotes)).toContain('no notes');

  await use(writeNote, { name: 'Tromsø trip', text: 'boots' });
  await use(writeNote, { name: 'Tromsø trip.md', text: 'hat' });
  write(home, 'notes/list.txt', '\ufeffmilk\r\neggs');

  expect(JSON.parse(await use(listNotes))).toEqual([
    'Tromsø trip.md',
    'list.txt',
  ]);
  expect(await use(readNote, { name: 'Tromsø trip' })).toBe('hat');
  expect(await use(readNote, { name: 'list.txt' })).toBe('milk\neggs');
  expect(await use(readNote, { name: 'other' })).toMatch(
    /^Error: There is no note/,
  );

  const [old] = readdirSync(join(home, 'notes', '.old'));
  expect(read(home, `notes/.old/${old}`)).toBe('boots');
});

test.each([
  '../db.json',
  '..\\x',
  '/tmp/x',
  'a/b',
  'C:x',
  '.env',
  '',
  'a\0b',
  'CON',
  'x'.repeat(300),
])('a note cannot be called %j', async (name) => {
  const { home } = await setUp();

  expect(await use(writeNote, { name, text: 'x' })).toContain('plain name');
  expect(await use(readNote, { name })).toContain('plain name');
  expect(existsSync(join(home, 'notes'))).toBe(false);
});

test.skipIf(process.platform === 'win32')(
  'a link does not lead out of notes/',
  async () => {
    const { home } = await setUp();
    write(home, 'private.md', 'private');
    mkdirSync(join(home, 'notes'));
    symlinkSync(join(home, 'private.md'), join(home, 'notes', 'link.md'));

    expect(await use(readNote, { name: 'link' })).toMatch(/^Error: .*link/);
    expect(await use(writeNote, { name: 'link', text: 'x' })).toMatch(/^Error/);
    expect(read(home, 'private.md')).toBe('private');
  },
);

test("one user's notes never reach another", async () => {
  await setUp();
  const [list, read, write] = noteTools('../guest');

  await use(writeNote, { name: 'diary', text: 'mine' });
  expect(await use(list)).toContain('no notes');
  expect(await use(read, { name: 'diary' })).toMatch(/^Error/);

  await use(write, { name: 'diary', text: 'theirs' });
  expect(await use(read, { name: 'diary' })).toBe('theirs');
  expect(await use(readNote, { name: 'diary' })).toBe('mine');
});
