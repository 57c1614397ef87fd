import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'An MCP server',
  goal: 'Let an editor call your agent, while approval stays with you.',
  writes: {
    'mcp/offer.ts': ['safeTools', 'listTools', 'callTool', 'askAgent'],
  },
  gives: [
    'mcp/cancel.ts',
    'mcp/http.ts',
    'mcp/server.ts',
    'mcp/waiting.ts',
    'apps/mcp/',
    'apps/port.ts',
    'apps/stop.ts',
    'editor.ts',
  ],
  hints: [
    '`listTools` is your `adoptTool` backwards, and `callTool` is your `runTool` with another shape of result. Both begin with `safeTools(tools)`.',
    'Put all of `callTool` in a `try`, and hand `readCall` only the safe tools: it then throws for the others. In `askAgent`, do not spread `options` into the turn, since it may hold `decisions`. Take `signal` and `onEvent` from it by name.',
    `Inside the \`try\` of \`callTool\`:

    const { tool, args } = readCall(call, safeTools(tools));
    const output = await runWithTimeLimit({ tool, args, call }, options);
    const text = toolResult(call, output).content;

\`askAgent\` begins like this, and then looks at \`result.status\`:

    const memory = openMemory(thread, (text) =>
      onEvent?.({ type: 'notice', text }),
    );
    const turn = { userMessage: message, thread, memory, signal, onEvent };
    const result = await app.respond(turn);`,
  ],
};
