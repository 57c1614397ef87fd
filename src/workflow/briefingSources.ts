// Each source of the briefing gives a few lines of plain text, or throws.
// Together they always fit in one Telegram message.

import * as z from 'zod';
import { limits } from '../config.ts';
import { readProfile } from '../context/profile.ts';
import { messageOf } from '../errors.ts';
import { generateObject } from '../generateObject.ts';
import { allowedMcpTools, mcpProblems } from '../mcp/setup.ts';
import { parseJson } from '../text/json.ts';
import { firstCharacters, oneLine } from '../text/plain.ts';
import { getTopStories, type Story } from '../tools/hackerNews.ts';
import type { Tool } from '../types.ts';
import { forecastFor } from './forecast.ts';
import type { StepOptions } from './step.ts';

const storiesRead = 30;
const storiesShown = 5;
const summaryCharacters = 1000;

export async function weatherIn(
  city: string,
  { signal }: StepOptions,
): Promise<string> {
  const forecast = await forecastFor(city, signal);
  const { place, sky, temperatureC, rainChancePercent, source } = forecast;

  const facts = [sky];
  if (temperatureC !== null) facts.push(`${temperatureC} °C`);
  if (rainChancePercent !== null) {
    facts.push(`${rainChancePercent}% chance of rain`);
  }
  return `${oneLine(place, 100)}: ${facts.join(', ')}\n(${source})`;
}

/** The stories that suit the user's interests. With none known, the first. */
export async function storiesFor(options: StepOptions): Promise<string> {
  const { stories, source } = await getTopStories(storiesRead, options.signal);
  const { interests = [] } = await readProfile(options.user);

  let chosen = stories;
  let note = '';

  try {
    if (interests.length > 0)
      chosen = await pickStories(stories, interests, options);
    if (chosen.length === 0) note = 'Nothing for you today.';
  } catch (error) {
    note = `Not filtered, as the model failed: ${oneLine(messageOf(error), 99)}`;
  }

  const lines = chosen
    .slice(0, storiesShown)
    .map(({ title, url }) => `• ${title}\n  ${url}`);

  return [...lines, note, `(${source})`].filter(Boolean).join('\n');
}

/** The model gives only numbers, so a title cannot talk it into a new link. */
async function pickStories(
  stories: Story[],
  interests: string[],
  { llm, context, signal }: StepOptions,
): Promise<Story[]> {
  const titles = stories.map(({ title }, index) => `${index + 1}. ${title}`);

  const { object } = await generateObject({
    schema: z.object({ numbers: z.number().int().array() }),
    system: 'Give the numbers of the titles that suit these interests, if any.',
    prompt: `Interests: ${interests.join('; ')}\n\n${titles.join('\n')}`,
    llm,
    context,
    signal,
  });

  return stories.filter((_, index) => object.numbers.includes(index + 1));
}

export async function pullRequestsOf(
  fullName: string,
  { llm, context, signal, ticket }: StepOptions,
): Promise<string> {
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(fullName) ?? [];
  if (!repo) throw new Error('Write AGENT_BRIEFING_REPO as owner/name.');

  const tool = await pullRequestTool(signal);
  const recent = { state: 'all', sort: 'updated', direction: 'desc' };
  const args = { owner, repo, ...recent, perPage: 10 };
  const listed = String(await tool.run(args, { ticket, signal }));

  const list = firstCharacters(headlines(listed), limits.resultCharacters);
  if (!list) return `${fullName} has none.`;

  const task = 'Summarise these pull requests in 5 short lines of plain text:';
  const { message } = await llm({
    messages: [{ role: 'user', content: `${task}\n\n${list}` }],
    context,
    signal,
  });
  if (!message.content?.trim()) throw new Error('The model wrote nothing.');

  return firstCharacters(message.content.trim(), summaryCharacters);
}

/** Nobody is awake to approve anything, so only an allowed tool will do. */
async function pullRequestTool(signal: AbortSignal): Promise<Tool> {
  const tools = await allowedMcpTools(/github/i, { signal });
  const tool = tools.find(({ name }) => name.includes('list_pull_requests'));
  if (tool) return tool;

  const problems = await mcpProblems();
  throw new Error(
    problems.findLast((text) => /github|^No MCP server/i.test(text)) ??
      'mcp.json needs a working server called github, with ' +
        '"allow": ["list_pull_requests"].',
  );
}

const pullRequestList = z
  .object({
    number: z.number(),
    title: z.string(),
    state: z.string(),
    merged_at: z.string().nullish(),
  })
  .array();

/** GitHub tells pages about each one. Another server's text is kept whole. */
function headlines(listed: string): string {
  const { data } = pullRequestList.safeParse(parseJson(listed));
  if (!data) return listed;

  return data
    .map(({ number, title, state, merged_at }) => {
      return `#${number} ${oneLine(title)} (${merged_at ? 'merged' : state})`;
    })
    .join('\n');
}
