import * as z from 'zod';
import { urlSetting } from '../config.ts';
import { oneLine } from '../text/plain.ts';
import { fetchJson } from './fetchJson.ts';

export interface Story {
  title: string;
  url: string;
  points: number | null;
}

export interface News {
  stories: Story[];
  /** Who to credit. Show it wherever the stories are shown. */
  source: string;
}

// Only an item's id is promised, and the whole item may be null.
const itemReply = z
  .object({
    id: z.number(),
    title: z.string().nullish(),
    url: z.string().nullish(),
    score: z.number().nullish(),
    deleted: z.boolean().nullish(),
    dead: z.boolean().nullish(),
    practice: z.boolean().optional(),
  })
  .nullable();

/** Fetched beyond those asked for, to stand in for any that are gone. */
const spares = 5;

/** The first stories of the front page, in its order. */
export async function getTopStories(
  count: number,
  signal?: AbortSignal,
): Promise<News> {
  const ids = await get('topstories', z.number().array(), signal);

  const replies = await Promise.allSettled(
    ids
      .slice(0, count + spares)
      .map((id) => get(`item/${id}`, itemReply, signal)),
  );
  const items = replies.flatMap((reply) =>
    reply.status === 'fulfilled' ? (reply.value ?? []) : [],
  );

  const failure = replies.find((reply) => reply.status === 'rejected');
  if (failure && items.length === 0) throw failure.reason;

  const stories = items
    .filter((item) => item.title && !item.deleted && !item.dead)
    .slice(0, count)
    .map(({ id, title, url, score }) => ({
      title: oneLine(fromHtml(title ?? '')),
      url: isPlainLink(url) ? url : `${discussions}${id}`,
      points: score ?? null,
    }));

  const isPractice = items.some((item) => item.practice);
  return {
    stories,
    source: isPractice ? 'Made-up practice data, not real news' : 'Hacker News',
  };
}

const discussions = 'https://news.ycombinator.com/item?id=';

function isPlainLink(url: string | null | undefined): url is string {
  return /^https?:\/\/[!-~]{1,250}$/.test(url ?? '');
}

const escapes: Record<string, string> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#x27;': "'",
  '&#x2F;': '/',
};

function fromHtml(html: string): string {
  return html.replace(/&#?\w+;/g, (found) => escapes[found] ?? found);
}

function get<Reply>(
  path: string,
  schema: z.ZodType<Reply>,
  signal?: AbortSignal,
): Promise<Reply> {
  const base =
    urlSetting('AGENT_NEWS_URL') ?? 'https://hacker-news.firebaseio.com';

  return fetchJson('news', `${base}/v0/${path}.json`, schema, signal);
}
