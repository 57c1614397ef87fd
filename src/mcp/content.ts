// The rarer things that go to and come from an MCP tool.

import { isDeepStrictEqual } from 'node:util';
import type {
  CallToolResult,
  ContentBlock,
} from '@modelcontextprotocol/client';
import { attachImage } from '../images.ts';
import { isObject, parseJson } from '../text/json.ts';

/** The server checks arguments against its schema. This checks the rest. */
export function asObject(args: unknown): unknown {
  if (isObject(args)) return args;

  throw new Error('The arguments must be a JSON object.');
}

/** Words for a link, a file or a sound. Never its base64. */
export function describePart(part: ContentBlock): string {
  if (part.type === 'resource_link') {
    const about = part.description ? `: ${part.description}` : '';
    return `[Link to ${part.name} at ${part.uri}${about}]`;
  }
  if (part.type !== 'resource') return `[Some ${part.type} was left out.]`;

  const file = part.resource;
  const { uri, mimeType = 'binary' } = file;

  if ('text' in file) return `[File ${uri}]\n${file.text}`;

  return mimeType.startsWith('image/')
    ? `[File ${uri}] ${attachImage(file.blob, mimeType)}`
    : `[File ${uri} was left out, as it is ${mimeType}.]`;
}

/**
 * Does `structuredContent` say only what `content` does? Most servers send
 * both: as the same JSON, or as the same text or parts under one key.
 */
export function repeats(result: CallToolResult): boolean {
  const { content, structuredContent: data } = result;

  const values = isObject(data) ? Object.values(data) : [];
  const forms = values.length === 1 ? [data, values[0]] : [data];

  const said = content.flatMap((part) =>
    part.type === 'text' ? [part.text, parseJson(part.text)] : [],
  );
  return forms.some((form) =>
    [content, ...said].some((other) => isDeepStrictEqual(form, other)),
  );
}
