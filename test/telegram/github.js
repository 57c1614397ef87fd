// An MCP server with the one tool of GitHub's that the briefing uses.
import { appendFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const server = new McpServer({ name: 'github', version: '1' });
const inputSchema = z.looseObject({ owner: z.string(), repo: z.string() });

const pulls = [
  { number: 8, title: 'Fix the loop', state: 'open', body: 'x'.repeat(30_000) },
  { number: 7, title: 'Add a tool', state: 'closed', merged_at: '2030-01-01' },
];

server.registerTool('list_pull_requests', { inputSchema }, (args) => {
  appendFileSync(process.argv[2], JSON.stringify(args));

  return { content: [{ type: 'text', text: JSON.stringify(pulls) }] };
});

await server.connect(new StdioServerTransport());
