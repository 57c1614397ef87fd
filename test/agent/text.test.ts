import { stripVTControlCharacters } from 'node:util';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { renderMarkdown } from '../../src/text/markdown.ts';
import { oneLine, plainText, visibleJson } from '../../src/text/plain.ts';

const pieces = [
  ...'\x1b\x07\x9b\r\b\u202e\n[]();*#`>|- a',
  '2J',
  '&#27;',
  '😀',
  '\u{e0041}',
];
const nasty = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });
const obeyed = /[^\P{Cc}\t\n]|\u202e/u;

test('no text gets a control code through to the terminal', async () => {
  await fc.assert(
    fc.property(nasty, (text) => {
      // Colours are ours, since the text's own were removed before drawing.
      const drawn = renderMarkdown(text).replace(/\p{Cc}\[\d+m/gu, '');

      for (const shown of [
        plainText(text),
        oneLine(text, 9),
        visibleJson(text),
        drawn,
      ]) {
        expect(shown).not.toMatch(obeyed);
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});

test('arguments shown for approval are exact, and hide nothing', async () => {
  await fc.assert(
    fc.property(nasty, (text) => {
      expect(JSON.parse(visibleJson({ text }))).toEqual({ text });
      expect(visibleJson({ text })).not.toMatch(/\p{Cf}/u);
    }),
    { seed: 3 },
  );
});

test('a key is masked, even with an escape code in the middle of it', () => {
  vi.stubEnv('GROQ_API_KEY', 'gsk_0123456789');
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(plainText('Use gsk_0123\x1b[0m456789.')).toBe('Use [secret].');
  expect(oneLine('gsk_0123456789 and more', 10)).toBe('[secret] …');
});

test('Markdown is drawn without its markup', () => {
  const markdown = [
    '# Plan',
    'Pack **light** & see [the map](https://example.com), `a<b`.',
    '1. boots\n   - left\n2. hat',
    '> Mind the gap',
    '| city | °C |\n|-|-|\n| Tromsø | 4 |',
  ].join('\n\n');

  expect(
    stripVTControlCharacters(renderMarkdown(markdown)).split('\n\n'),
  ).toEqual([
    'Plan',
    'Pack light & see the map (https://example.com), a<b.',
    '1. boots\n   • left\n2. hat',
    '│ Mind the gap',
    'city    °C\n──────  ──\nTromsø  4',
  ]);
});

test.each([
  'Put it in __init__.py, under __main__.',
  'Write to ada@example.com, or see www.example.com',
])('"%s" is drawn as it was written', (text) => {
  expect(stripVTControlCharacters(renderMarkdown(text))).toBe(text);
});
