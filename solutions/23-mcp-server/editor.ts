// Plays the part of an editor: the official client, talking to your server.

import {
  Client,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { messageOf } from '../../src/errors.ts';
import { readResult } from '../../src/mcp/tool.ts';
import { plainText } from '../../src/text/plain.ts';

/** Lists the server's tools, or calls one, and prints what comes back. */
export async function playEditor(
  url: string,
  [name, json = '{}']: string[],
): Promise<void> {
  const client = new Client({ name: 'editor', version: '1.0.0' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));

  async function request(): Promise<string> {
    if (!name) {
      const { tools } = await client.listTools();
      return tools.map((tool) => tool.name).join('\n');
    }

    const result = await client.callTool({ name, arguments: JSON.parse(json) });
    return readResult(result);
  }

  const text = await request().catch((error) => `Failed: ${messageOf(error)}`);
  console.log(plainText(text));
}
