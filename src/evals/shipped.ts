// The cases that come with the assistant.

import { fileURLToPath } from 'node:url';
import type { Tool } from '../types.ts';
import { type Case, readCases } from './cases.ts';

const basicFile = new URL('./assistant.jsonl', import.meta.url);
const furtherFile = new URL('./toolbox.jsonl', import.meta.url);

export interface DataSet {
  cases: Case[];
  /** The tools that are not offered, so that their cases were left out. */
  lacking?: string[];
}

/** The basic cases, and the further ones for whichever tools are offered. */
export function shippedCases(tools: Tool[]): DataSet {
  const offered = new Set(tools.map((tool) => tool.name));
  const cases = readCases(fileURLToPath(basicFile), tools);
  const lacking = new Set<string>();

  for (const testCase of readCases(fileURLToPath(furtherFile))) {
    const missing = toolsIn(testCase).find((name) => !offered.has(name));

    if (missing) lacking.add(missing);
    else cases.push(testCase);
  }

  return { cases, lacking: [...lacking] };
}

function toolsIn({ calls = [], results = {} }: Case): string[] {
  return [...calls.map((call) => call.tool), ...Object.keys(results)];
}
