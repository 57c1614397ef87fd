import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { offeredTools as toolsAtLesson18 } from '../../solutions/18-evals/apps/eval/tools.ts';
import { offeredTools } from '../../src/apps/eval/tools.ts';
import { readCases } from '../../src/evals/cases.ts';
import { shippedCases } from '../../src/evals/shipped.ts';
import { newHome } from '../store/home.ts';

const idsOf = (cases) => cases.map(({ id }) => id);

test("each of the assistant's tools has cases, and each case fits its tool", async () => {
  const tools = await offeredTools();
  const { cases, lacking } = shippedCases(tools);
  const called = cases.flatMap(({ calls = [] }) => calls.map((it) => it.tool));

  expect(new Set(called)).toEqual(new Set(tools.map(({ name }) => name)));
  expect(lacking).toEqual([]);
  expect(new Set(idsOf(cases)).size).toBe(cases.length);
  expect(readCases('src/evals/toolbox.jsonl', tools)).toHaveLength(16);
});

test('at lesson 18 the cases are those of the published run', async () => {
  const run = JSON.parse(readFileSync('docs/real-run/cases.json', 'utf8'));
  const { cases, lacking } = shippedCases(await toolsAtLesson18());

  expect(idsOf(cases)).toEqual(idsOf(run.models[0].trials));
  expect(lacking).toContain('top_stories');
});

test('an eval does not read mcp.json, so it starts no server', async () => {
  const before = await offeredTools();
  const odd = {
    command: process.execPath,
    args: [join(process.cwd(), 'test/mcp/odd.js')],
  };
  writeFileSync(
    join(newHome(), 'mcp.json'),
    JSON.stringify({ mcpServers: { odd } }),
  );

  expect(await offeredTools()).toHaveLength(before.length);
});
