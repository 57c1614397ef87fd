import { inHome } from '../../src/config.ts';
import { readServers } from '../../src/mcp/config.ts';
import { type Finding, note, ok } from './finding.ts';

/** Reads mcp.json, but starts nothing. */
export function examineMcp(): Finding[] {
  const notes: Finding[] = [];
  const { length } = readServers(inHome('mcp.json'), (problem) => {
    notes.push(note(problem, 'See docs/mcp.md.'));
  });

  return [ok(`${length} server(s) set up`), ...notes];
}
