import { stripVTControlCharacters } from 'node:util';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openView } from '../../src/apps/terminal/view.ts';
import { chalk } from '../../src/text/colour.ts';
import { renderMarkdown } from '../../src/text/markdown.ts';
import { markdownStream } from '../../src/text/markdownStream.ts';
import { safeStream } from '../../src/text/safeStream.ts';

chalk.level = 0;

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const through = (stream, pieces) =>
  pieces.map((piece) => stream.write(piece)).join('') + stream.end();

const letters = (text) => text.split('');

const textsOf = (...parts) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 60, size: 'max' });

describe('Markdown that arrives in pieces', () => {
  test.each([
    '# A **bold** title\n\nSome *words*, `a_b * c` and ``a`b``.',
    '- one\n- **two**\n  - inside\n\n1. first\n2. second',
    '> quoted _words_\n> and more\n\n---\n\nAfter.',
    '```ts\nconst a = **b**;\n# not a title\n| nor | a table |\n```\n\nDone.',
    '````\n```\ninner\n```\n````',
    '| city | °C |\n|---|--:|\n| Oslo | **4** |\n| Lima | 21 |\n\nCold!',
    'See [the docs](https://example.com/a_(b)) and [1], or ![a](b.png).',
    'snake_case_name, 2 * 3 * 4, a \\* and https://example.com/_a_/b',
    '***both*** and **bold with *more* inside**, **open to the end',
    '**你好**，世界 🙂',
    '42',
  ])('ends up as %j does when drawn whole', (markdown) => {
    const drawn = through(markdownStream(), letters(markdown));
    expect(drawn).toBe(`${renderMarkdown(markdown)}\n`);
  });

  test.each(['So 2*3*4 is 24.', 'Try 2**3**2, x*y*z or (a+b)*c*(d).'])(
    'keeps the stars of %j',
    (sum) => {
      expect(renderMarkdown(sum)).toBe(sum);
      expect(through(markdownStream(), letters(sum))).toBe(`${sum}\n`);
    },
  );

  test('lines up a table whose letters are two cells wide', () => {
    const drawn = renderMarkdown('| city | °C |\n|---|---|\n| 東京 | 9 |');

    expect(drawn).toBe('city  °C\n────  ──\n東京  9');
  });

  test('is drawn the same however it is cut, and loses no word', async () => {
    const parts = textsOf(
      ...['Q', 'Q', ' ', '  ', '\n', '\n', '*', '**', '_', '`', '\\', '#'],
      ...['- ', '1. ', '> ', '[', '](', ')', '!', '---', '\n```\n', '\n|Q|\n'],
    );

    await fc.assert(
      fc.property(parts, (pieces) => {
        const text = pieces.join('');
        const drawn = through(markdownStream(), [text]);

        expect(through(markdownStream(), pieces)).toBe(drawn);
        expect(through(markdownStream(), letters(text))).toBe(drawn);

        // A fence's label is dropped, and a link may be shown as its address.
        if (/```.*Q|\]\(/.test(text)) return;
        expect(drawn.split('Q').length).toBe(text.split('Q').length);
      }),
      { seed: 9, numRuns: 500 },
    );
  });

  test('shows each word without waiting for the next', () => {
    const stream = markdownStream();
    const pieces = ['- It', ' is', ' **very', ' cold**', ' today'];

    expect(pieces.map(stream.write)).toEqual([
      '• It',
      ' is',
      ' ',
      '',
      'very cold today',
    ]);
  });

  test.each([
    ['one huge line', '', 'word '],
    ['marks that never close', '', '*word [word `'],
    ['a long code block', '```\n', 'word();\n'],
    ['a long table', '| a | b |\n|-|-|\n', '| word | b |\n'],
    ['one huge table row', '| ', 'word | '],
  ])('holds back little, and draws nothing twice, in %s', (_, start, piece) => {
    const stream = markdownStream();
    const count = (text) => text.split('word').length - 1;

    const early = [start, ...Array(2000).fill(piece)]
      .map(stream.write)
      .join('');
    const rest = stream.end();

    expect(count(rest)).toBeLessThan(50);
    expect(count(early + rest)).toBe(2000 * count(piece));
  });
});

describe('text that arrives in pieces', () => {
  test('loses its escape codes, and keeps its emoji whole', () => {
    const stream = safeStream();
    const text = 'a\x1b[2Jb\x1b]0;title\x07c\r\u202ed🙂';

    expect(letters(text).map(stream.write).filter(Boolean)).toEqual([
      ...'abcd🙂',
    ]);
  });

  test('never shows a key or a control character, however it is cut', async () => {
    vi.stubEnv('SHORT_KEY', 'sk-12 34s');
    vi.stubEnv('LONG_KEY', 'sk-12 34s-long');
    const parts = textsOf(
      'sk-12',
      ' 34s',
      'k-12 34s',
      '-long',
      's',
      '\x1b[0m',
      '\0',
    );

    await fc.assert(
      fc.property(parts, (pieces) => {
        const expected = pieces
          .filter((piece) => piece >= ' ')
          .join('')
          .replace(/sk-12 34s(-long)?/g, '[secret]');

        expect(through(safeStream(), letters(pieces.join('')))).toBe(expected);
      }),
      { seed: 9, numRuns: 300 },
    );
  });
});

describe('the view', () => {
  const text = (text) => ({ type: 'text', text });
  const reply = (content, tool_calls) => ({
    type: 'reply',
    message: { role: 'assistant', content, tool_calls },
  });

  /** Plays events, and gives stdout alone and both outputs together. */
  function watch(events, answer, isTTY = true) {
    const seen = { stdout: '', screen: '' };
    const write = (piece) => {
      seen.stdout += piece;
      seen.screen += piece;
    };
    vi.spyOn(process.stdout, 'write').mockImplementation(write);
    vi.spyOn(console, 'log').mockImplementation((line) => write(`${line}\n`));
    vi.spyOn(console, 'error').mockImplementation((...words) => {
      seen.screen += `${stripVTControlCharacters(words.join(' '))}\n`;
    });

    const before = process.stdout.isTTY;
    process.stdout.isTTY = isTTY;
    const view = openView();
    events.forEach(view.onEvent);
    view.close(answer);
    process.stdout.isTTY = before;

    return seen;
  }

  const clock = [{ function: { name: 'clock', arguments: '{}' } }];
  const twoSteps = [
    text('Wait.'),
    reply('Wait.', clock),
    ...['It is', ' **noon**'].map(text),
    reply('It is **noon**'),
  ];

  test('draws each reply once', () => {
    expect(watch(twoSteps, 'It is **noon**').screen).toBe(
      'Wait.\n[call] clock {}\nIt is noon\n',
    );
  });

  test('gives a pipe only the answer, as it was written', () => {
    expect(watch(twoSteps, 'It is **noon**', false).stdout).toBe(
      'It is **noon**\n',
    );
  });

  test('gives a pipe nothing of an answer that was cut', () => {
    expect(watch([text('It is')], undefined, false).stdout).toBe('');
  });

  test('shows replies that were not streamed', () => {
    expect(watch([reply('Wait.', clock), reply('Noon')], 'Noon').screen).toBe(
      '[assistant] Wait.\n[call] clock {}\nNoon\n',
    );
  });

  test('shows the answer again only if a wrapper changed it', () => {
    expect(watch([text('Noon')], 'Noon').screen).toBe('Noon\n');
    expect(watch([text('Noon'), reply('Noon')], 'Midday').screen).toBe(
      'Noon\nThe final answer:\nMidday\n',
    );
  });

  test('puts a notice on a line of its own', () => {
    const events = [text('It'), { type: 'notice', text: 'Hm.' }, text(' is')];
    expect(watch(events, 'It is').screen).toBe('It\nHm.\n is\n');
  });

  test('marks a cut answer, and keeps back the start of a key', () => {
    vi.stubEnv('SOME_KEY', 'sk-12345678');

    expect(watch([text('It is **sk-123456')]).screen).toBe(
      'It is **\n[unfinished]\n',
    );
  });

  test('masks a key that is written with Markdown escapes', () => {
    vi.stubEnv('SOME_KEY', 'gsk_12345678');
    const answer = 'Use gsk\\_12345678.';

    expect(watch(letters(answer).map(text), answer).screen).toBe(
      'Use [secret].\n',
    );
  });
});
