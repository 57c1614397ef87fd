import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'An MCP client',
  goal: "Give the agent another program's tools, without trusting that program.",
  writes: { 'mcp/tool.ts': ['adoptTool', 'readResult'] },
  gives: [
    'images.ts',
    'mcp/child.ts',
    'mcp/config.ts',
    'mcp/connect.ts',
    'mcp/content.ts',
    'mcp/legal.ts',
    'mcp/link.ts',
    'mcp/servers.ts',
    'mcp/setup.ts',
    'notebook.ts',
    'index.ts',
    'assistant.ts',
    'toolbox.ts',
    'apps/eval/tools.ts',
    'tools/hackerNews.ts',
    'tools/news.ts',
    'browser/setup.ts',
  ],
  hints: [
    'There are two names. The model knows the tool as `legalName(server.name, listed.name)`. The server and its `allow` list know it as `listed.name`.',
    '`needsApproval` is `!server.allow.includes(listed.name)`, whatever the annotations say. In `readResult`, fill two arrays, one for images and one for the rest, and join them at the end. `structuredContent` may be `0` or `false`, so compare it with `undefined`.',
    `The tool's \`run\` is:

    async run(args, { signal }) {
      return readResult(await server.call(listed.name, args, signal));
    }

After its loop over \`content\`, \`readResult\` goes on:

    if (structuredContent !== undefined && !repeats(result)) {
      lines.push(JSON.stringify(structuredContent));
    }
    const text = [...images, ...lines].join('\\n');

Then throw \`new Error(text)\` if \`isError\` is set, and otherwise return \`text\`.`,
  ],
};
