// Hacker News's two endpoints, in their real shapes, with made-up stories.

import type { RawReply } from './script.ts';

const story = (title: string, score: number) => ({
  type: 'story',
  title,
  score,
  url: `https://example.com/${title.split(' ').at(-1)?.toLowerCase()}`,
});

// An item's id is its place here, from 1. The real list has such gaps too.
const ITEMS = [
  story('A database that fits in one file', 412),
  null,
  story('What TypeScript does with your types', 388),
  story('Teaching a toaster to play chess', 301),
  { type: 'story', deleted: true },
  story('Rust &amp; C in one small kernel', 254),
  { type: 'story', title: 'Ask HN: How do you test an agent?', score: 190 },
  { ...story('Ten tricks that were flagged', 1), dead: true },
  story('A space telescope built in a garage', 171),
  story('The physics of cycling uphill', 140),
  { type: 'job', title: 'A bakery is hiring a compiler engineer' },
  story('Making music with a spreadsheet', 96),
  story('Gardening by moisture sensor', 75),
  story('Why old chess engines feared endgames', 52),
];

/** Nothing, if the route is not one for news. */
export function news(route: string): RawReply | undefined {
  if (route === 'GET /v0/topstories.json') {
    return { status: 200, body: ITEMS.map((_, index) => index + 1) };
  }

  const id = Number(/^GET \/v0\/item\/(\d+)\.json$/.exec(route)?.[1]);
  if (Number.isNaN(id)) return undefined;

  const item = ITEMS[id - 1];
  return { status: 200, body: item ? { id, ...item, practice: true } : null };
}
