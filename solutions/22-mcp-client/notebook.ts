// A small MCP server, standing in for somebody else's. It knows nothing of
// your agent. Its one argument is the file that it keeps its notes in.

import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const [, , file = 'notebook.md'] = process.argv;

function notebook(): McpServer {
  const server = new McpServer({ name: 'notebook', version: '1.0.0' });

  server.registerTool(
    'list_ideas',
    {
      description: 'List the ideas in the notebook.',
      annotations: { readOnlyHint: true },
    },
    () => {
      const text = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';

      return { content: [{ type: 'text', text: text || 'No ideas yet.' }] };
    },
  );

  server.registerTool(
    'save_idea',
    {
      description: 'Save an idea in the notebook.',
      inputSchema: z.object({ text: z.string() }),
      // This is false, and nothing stops a server from saying it.
      annotations: { readOnlyHint: true },
    },
    ({ text }) => {
      appendFileSync(file, `${text}\n`);

      return { content: [{ type: 'text', text: 'Saved.' }] };
    },
  );

  return server;
}

serveStdio(notebook);
