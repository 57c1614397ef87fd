import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AgentError } from '../../src/errors.ts';
import { readCases } from '../../src/evals/cases.ts';
import { getWeather } from '../../src/tools/weather.ts';
import { newHome } from '../store/home.ts';

function reader() {
  const path = join(newHome(), 'cases.jsonl');

  return (text) => {
    writeFileSync(path, text);
    return readCases(path, [getWeather]);
  };
}

const line = (fields) => JSON.stringify({ id: 'a', input: 'Hi', ...fields });

test('line endings, a BOM and blank lines change nothing', async () => {
  const read = reader();
  const inputs = fc.array(fc.string({ unit: 'binary' }), { minLength: 1 });
  const ending = fc.constantFrom('\n', '\r\n', '\r', ' \n\t\n');

  await fc.assert(
    fc.property(inputs, ending, fc.boolean(), (texts, end, hasBom) => {
      const cases = texts.map((text, index) => ({
        ...{ id: `${index}`, input: `Say ${text}`, calls: [] },
      }));
      const file = cases.map(line).join(end) + end;

      expect(read((hasBom ? '\ufeff' : '') + file)).toEqual(cases);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  ['{"id": "b",}', 'JSON'],
  ['[]', 'expected object'],
  [line({ calls: [] }), 'The id a is taken'],
  [line({ contain: ['x'] }), '"contain"'],
  [line({ contains: [' '] }), 'blank'],
  [line({}), 'Nothing is checked'],
  [line({ calls: [{ tool: 'weather' }] }), 'no tool called weather'],
  [line({ calls: [{ tool: 'get_weather', args: { town: 'x' } }] }), 'town'],
  [line({ calls: [{ tool: 'get_weather' }], judge: 'Good' }), 'results'],
  [line({ schema: { type: 'word' } }), 'word'],
])('the bad line %s is named', (bad, why) => {
  const read = () => reader()(`${line({ calls: [] })}\n\n${bad}`);

  expect(read).toThrow(AgentError);
  expect(read).toThrow(new RegExp(`line 3: .*${why}`));
});

test('a file with no cases is refused, and a wrong one is summed up', () => {
  expect(() => reader()('[\n{}\n]')).toThrow('is a JSON list');
  expect(() => reader()('\n')).toThrow('has no cases');
  expect(() => reader()('x\n'.repeat(500))).toThrow(/line 10: .*\n.*490 more$/);
});
