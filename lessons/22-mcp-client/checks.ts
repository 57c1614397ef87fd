import type {
  CallToolResult,
  Tool as ListedTool,
} from '@modelcontextprotocol/client';
import { runAgent } from '#agent/agent.ts';
import { attachImage } from '#agent/images.ts';
import { adoptTool, type McpServer, readResult } from '#agent/mcp/tool.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { sent } from '../../course/check/props.ts';
import { legalName } from '../../src/mcp/legal.ts';

const adopting = 'mcp/tool.ts adoptTool';
const reading = 'mcp/tool.ts readResult';

const text = (words: string) => ({ type: 'text' as const, text: words });

// Legal in MCP, and refused by OpenAI for its name and for its schema.
const search: ListedTool = {
  name: 'notes.search',
  description: 'Search the notes.',
  inputSchema: { type: 'object', properties: { tags: { type: 'array' } } },
  annotations: { readOnlyHint: true },
};

/** A server that answers every call alike, and notes what it was sent. */
function fakeServer(allow: string[]): McpServer & { calls: unknown[][] } {
  const calls: unknown[][] = [];

  async function call(...given: unknown[]): Promise<CallToolResult> {
    calls.push(given);
    return { content: [text('Two notes.')] };
  }
  return { name: 'work', allow, call, calls };
}

export const checks: Check[] = [
  check('The provider takes the tool', adopting, async ({ server }) => {
    const tool = adoptTool(fakeServer([]), search);
    server.play('Hello.');
    await runAgent({ userMessage: 'Hi', tools: [tool], memory: tempMemory() });

    const offered = sent(server, 1).tools?.[0]?.function;
    const name = legalName('work', search.name);

    mustEqual(
      [tool.name, offered?.name],
      [name, name],
      'Use `legalName` for both the tool and its definition.',
    );
    mustEqual(
      offered?.description,
      search.description,
      'The model chooses a tool by its description, so pass that on.',
    );
    must(offered?.parameters?.properties?.tags, 'Pass the schema on.');
  }),

  check('Only the user can waive approval', adopting, () => {
    must(
      adoptTool(fakeServer(['another']), search).needsApproval,
      'This tool is not in `allow`. A server may say anything of itself, ' +
        'so `readOnlyHint` is no reason to skip approval.',
    );
    must(
      !adoptTool(fakeServer([search.name]), search).needsApproval,
      "This tool is in `allow`, under the server's own name for it.",
    );
  }),

  check('Arguments must be an object', adopting, async () => {
    const tool = adoptTool(fakeServer([]), search);

    mustEqual(tool.parse({ tags: [] }), { tags: [] }, 'Keep the arguments.');
    await mustThrow(() => tool.parse(7), 'Use `asObject` as `parse`.');
  }),

  check('All the text of a result is read', reading, () => {
    mustEqual(
      readResult({ content: [text('One'), text('Two')] }),
      'One\nTwo',
      'A result has any number of parts. Put each on a line of its own.',
    );
  }),

  check('A call goes to the server and back', adopting, async () => {
    const remote = fakeServer([]);
    const { signal } = new AbortController();
    const args = { tags: ['urgent'] };

    const tool = adoptTool(remote, search);
    const output = await tool.run(args, { ticket: 't', signal });
    const [name, given, passed] = remote.calls[0] ?? [];

    mustEqual(name, search.name, 'The server knows only its own name for it.');
    mustEqual(given, args, 'Send the arguments as they are.');
    must(passed === signal, 'Pass `signal` on, so that Ctrl-C reaches it.');
    mustEqual(output, 'Two notes.', 'Return what `readResult` makes of it.');
  }),

  check('An image becomes a label, and comes first', reading, () => {
    const image = { data: 'iVBORw0KGgo=', mimeType: 'image/png' };

    mustEqual(
      readResult({ content: [text('A chart:'), { type: 'image', ...image }] }),
      `${attachImage(image.data, image.mimeType)}\nA chart:`,
      'Give what `attachImage` returns, never the base64, ahead of the rest.',
    );
  }),

  check('A link is not lost', reading, () => {
    const link = { name: 'plan', uri: 'file:///plan.md' };

    mustContain(
      readResult({ content: [{ type: 'resource_link', ...link }] }),
      link.uri,
      'Use `describePart` for a part that is neither text nor an image.',
    );
  }),

  check('Structured content is added, unless it repeats', reading, () => {
    const structuredContent = { count: 2 };
    const json = JSON.stringify(structuredContent);

    mustEqual(
      readResult({ content: [text('Counted.')], structuredContent }),
      `Counted.\n${json}`,
      'Add `structuredContent` as a last line of JSON.',
    );
    mustEqual(
      readResult({ content: [text(json)], structuredContent }),
      json,
      'If `repeats(result)`, the model would pay to read it twice.',
    );
    mustEqual(
      readResult({ content: [], structuredContent: 0 }),
      '0',
      'Any JSON value can be the structured content, even 0.',
    );
  }),

  check('A failure is thrown, with its reason', reading, async () => {
    const error = await mustThrow(
      () => readResult({ content: [text('Disk full')], isError: true }),
      'This result has `isError`, and the model would take it for a success.',
    );

    mustContain(error.message, 'Disk full', 'The model needs to know why.');
  }),
];
