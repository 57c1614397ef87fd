import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkText } from '../../solutions/24-telegram/standIn/rules.ts';
import { fromMarkdown, styled } from '../../src/apps/telegram/format.ts';
import { split } from '../../src/apps/telegram/split.ts';

const spans = ({ text, entities }) =>
  entities.map(({ type, offset, length }) => [
    type,
    text.slice(offset, offset + length),
  ]);

test('Markdown becomes text and styles', () => {
  const drawn = fromMarkdown(
    '# 😀 Plan\n\nSee get_weather, **a `b`** & 1 < 2 <b>\n\n' +
      '3. one\n4. *two*\n\n- [x] done\n\n```\nx_y\n```',
  );

  expect(drawn.text).toBe(
    '😀 Plan\n\nSee get_weather, a b & 1 < 2 <b>\n\n' +
      '3. one\n4. two\n\n• [x] done\n\nx_y',
  );
  expect(spans(drawn)).toEqual([
    ['bold', '😀 Plan'],
    ['bold', 'a '],
    ['code', 'b'],
    ['italic', 'two'],
    ['pre', 'x_y'],
  ]);
});

test('a list inside a list is indented, and keeps its styles', () => {
  const drawn = fromMarkdown('1. one\n   - **x**\n     - *y*\n2. two');

  expect(drawn.text).toBe('1. one\n    • x\n        • y\n2. two');
  expect(spans(drawn)).toEqual([
    ['bold', 'x'],
    ['italic', 'y'],
  ]);
});

test('stars between digits are arithmetic, so 2*3*4 is not 234', () => {
  const drawn = fromMarkdown('2*3*4, 2**3 + 4**2, but *5* and **6**');

  expect(drawn.text).toBe('2*3*4, 2**3 + 4**2, but 5 and 6');
});

test('a link shows where it leads', () => {
  const { text } = fromMarkdown(
    '[your bank](https://example.com/?q=1), [guide](https://example.com/guide)' +
      ', https://example.org and ada@example.com',
  );

  expect(text).toBe(
    'your bank (https://example.com/?q=1), guide (https://example.com/guide)' +
      ', https://example.org and ada@example.com',
  );
});

test('Markdown too deep to parse is sent as it is', () => {
  const stuck = `${'>'.repeat(6000)} Hello`;

  expect(fromMarkdown(stuck).text).toBe(stuck);
});

test('a cut falls after a paragraph, and not inside a flag', () => {
  const texts = (text, limit) => split(styled(text), limit).map((p) => p.text);

  expect(texts('one two\n\nsix ten', 14)).toEqual(['one two\n\n', 'six ten']);
  expect(texts('🇳🇴🇵🇪🇯🇵', 10)).toEqual(['🇳🇴🇵🇪', '🇯🇵']);
});

const bits = [...'*_`[]()<>#|~\\&\n a😀', '**', '```', '\n\n', '- ', '\ud83d'];
const markdown = fc.string({ unit: fc.constantFrom(...bits), maxLength: 120 });

test('any text makes messages that Telegram takes, and loses nothing', async () => {
  const inked = (text) => text.replace(/\s/g, '');
  const styledIn = (pieces) =>
    pieces
      .flatMap(spans)
      .flatMap(([type, text]) => [...inked(text)].map((c) => type + c))
      .sort();

  await fc.assert(
    fc.property(markdown, fc.integer({ min: 2, max: 40 }), (text, limit) => {
      const whole = fromMarkdown(text);
      const pieces = split(whole, limit);

      for (const piece of pieces) {
        expect(checkText(piece)).toBeUndefined();
        expect(piece.text.length).toBeLessThanOrEqual(limit);
      }
      expect(inked(pieces.map((p) => p.text).join(''))).toBe(inked(whole.text));
      expect(styledIn(pieces)).toEqual(styledIn([whole]));
    }),
    { seed: 24, numRuns: 300 },
  );
});
