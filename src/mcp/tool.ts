// One tool of an MCP server, as a tool of ours.

import type {
  CallToolResult,
  Tool as ListedTool,
} from '@modelcontextprotocol/client';
import { attachImage } from '../images.ts';
import type { Tool } from '../types.ts';
import { asObject, describePart, repeats } from './content.ts';
import { legalName, legalSchema } from './legal.ts';

export interface McpServer {
  name: string;
  /** The tools that the user lets run unasked, by the server's names. */
  allow: string[];
  /** Sends `tools/call`. */
  call(
    name: string,
    args: unknown,
    signal: AbortSignal,
  ): Promise<CallToolResult>;
}

/** Makes a `Tool` of one entry in a server's `tools/list`. */
export function adoptTool(server: McpServer, listed: ListedTool): Tool {
  const name = legalName(server.name, listed.name);
  const parameters = legalSchema(listed.inputSchema);
  const { description } = listed;

  return {
    name,
    definition: {
      type: 'function',
      function: { name, description, parameters },
    },
    // A server's `readOnlyHint` is only its own word for itself.
    needsApproval: !server.allow.includes(listed.name),
    parse: asObject,

    async run(args, { signal }) {
      return readResult(await server.call(listed.name, args, signal));
    },
  };
}

/** A server's result as text for the model. Throws if it tells of a failure. */
export function readResult(result: CallToolResult): string {
  const { content, structuredContent, isError } = result;
  const images: string[] = [];
  const lines: string[] = [];

  for (const part of content) {
    if (part.type === 'text') {
      lines.push(part.text);
    } else if (part.type === 'image') {
      images.push(attachImage(part.data, part.mimeType));
    } else {
      lines.push(describePart(part));
    }
  }

  if (structuredContent !== undefined && !repeats(result)) {
    lines.push(JSON.stringify(structuredContent));
  }

  // Images come first, since a long result loses its end.
  const text = [...images, ...lines].join('\n');
  if (isError) throw new Error(text || 'The tool failed, and gave no reason.');

  return text;
}
