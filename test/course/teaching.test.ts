import { expect, test } from 'vitest';
import { root } from '../../bin/bundle.js';
import { lessons } from '../../course/lessons/catalog.ts';
import { read } from '../support/files.ts';

const sectionsOf = (page) => read(root, page).split(/^#+ /m);

test("each agenda's times add up to its length", () => {
  const agendas = sectionsOf('docs/teaching.md').filter((text) =>
    text.includes('| starts |'),
  );
  expect(agendas).toHaveLength(4);

  for (const text of agendas) {
    const rows = [...text.matchAll(/^\| (\d+):(\d\d) \| (\d*)/gm)].map(
      ([, hour, minute, length]) => ({
        starts: hour * 60 + Number(minute),
        ends: hour * 60 + Number(minute) + Number(length),
      }),
    );

    expect(rows.slice(1).map(({ starts }) => starts)).toEqual(
      rows.slice(0, -1).map(({ ends }) => ends),
    );
    expect(text).toContain(`: ${rows.at(-1).ends - rows[0].starts} minutes`);
  }
});

test.for(lessons)(
  'the notes on $id quote what its checks say',
  async (lesson) => {
    const { mistakes } = await import(`../../lessons/${lesson.id}/mistakes.ts`);
    const notes = sectionsOf('docs/teaching-notes.md').find((text) =>
      text.startsWith(`${lesson.number}. `),
    );
    expect(notes, 'Add this lesson to docs/teaching-notes.md').toBeDefined();

    const quotes = [...notes.matchAll(/^- .*?: "(.*)"$/gm)];
    expect(quotes.length).toBeGreaterThan(0);

    for (const [, quote] of quotes) {
      expect(mistakes.map(({ says }) => says).join('\n')).toContain(quote);
    }
  },
);
