import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Running a tool',
  goal: 'Answer a tool call, whatever goes wrong, and let the model use the result.',
  writes: {
    'toolRunner.ts': ['readCall', 'runTool'],
    'tools/weather.ts': ['getWeather'],
    'agent.ts': [],
  },
  stubs: {
    getWeather: `defineTool({
  name: 'get_weather',
  description: 'TODO',
  parameters: z.object({}),

  async run() {
    throw new Error('TODO: write getWeather in tools/weather.ts');
  },
})`,
  },
  gives: [
    'ticket.ts',
    'timeLimit.ts',
    'tools/fetchJson.ts',
    'tools/openMeteo.ts',
    'tools/time.ts',
  ],
  hints: [
    '`readCall` throws freely, and `runTool` is one `try` round everything. For the weather tool, copy the shape of `tools/time.ts`.',
    'Await `runWithTimeLimit` inside the `try`, or its failure escapes the `catch`. Both branches end in `toolResult(call, …)`. In `runAgent` you now ask the model twice, so move the asking into an inner function, and keep the messages in one array that grows.',
    `The body of \`runTool\`'s \`try\` is:

    const { tool, args } = readCall(call, tools);
    const output = await runWithTimeLimit({ tool, args, call }, options);
    return toolResult(call, output);

In \`runAgent\`, keep \`log\` and a count of how much of it is saved. \`save(message)\` pushes, then calls \`memory.addMessages(log.slice(saved))\`. Push the question unsaved, and it goes with the first reply.`,
  ],
};
