import { readCall, runTool } from '#agent/toolRunner.ts';
import { getWeather } from '#agent/tools/weather.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
  show,
} from '../../course/check/check.ts';
import { fakeTool, toolCall } from '../../course/check/props.ts';
import { replace } from '../../course/check/replace.ts';
import type { Tool, ToolCall } from '../../src/types.ts';
import { agentChecks } from './agentChecks.ts';

const reading = 'toolRunner.ts readCall';
const running = 'toolRunner.ts runTool';
const weather = 'tools/weather.ts getWeather';

async function mustFailSoftly(
  call: ToolCall,
  tool: Tool,
  part: string,
): Promise<void> {
  const result = await runTool(call, [tool]).catch((error: unknown) =>
    must(false, 'runTool threw. A failure should come back as a result.', {
      seen: String(error),
    }),
  );

  mustEqual(result?.tool_call_id, call.id, 'The result must name its call.');
  must(
    result?.content?.startsWith('Error:'),
    'A failure starts with "Error:".',
    { seen: show(result?.content) },
  );
  mustContain(result?.content, part, 'Tell the model what went wrong.');
}

export const checks: Check[] = [
  check('A call is read into a tool and checked arguments', reading, () => {
    const tools = [fakeTool('other'), fakeTool('look')];
    const { tool, args } = readCall(
      toolCall('look', { city: ' Oslo ' }),
      tools,
    );

    mustEqual(tool?.name, 'look', 'That is not the tool that the call names.');
    mustEqual(args, { city: 'Oslo' }, 'Return what `tool.parse` gives back.');
  }),

  check('A call that cannot run is refused', reading, async () => {
    const tools = [fakeTool('look')];

    const error = await mustThrow(
      () => readCall(toolCall('peek'), tools),
      'There is no such tool, so readCall should throw.',
    );
    mustContain(error.message, 'peek', 'Name the tool that does not exist.');

    await mustThrow(
      () => readCall(toolCall('look', '{"city": "Os'), tools),
      'These arguments are not JSON, so readCall should throw.',
    );
  }),

  check("A tool's output becomes a result", running, async () => {
    const tool = fakeTool('look', (_, { context }) => ({ for: context?.user }));
    const result = await runTool(toolCall('look', {}, 'call_7'), [tool], {
      context: { user: 'ada' },
    });

    mustEqual(
      result,
      { role: 'tool', tool_call_id: 'call_7', content: '{"for":"ada"}' },
      'Hand `options` to `runWithTimeLimit`, await it, and pass the output to `toolResult`.',
    );
  }),

  check('Every failure becomes a result too', running, async () => {
    const tool = fakeTool('look', () => Promise.reject(new Error('No signal')));

    await mustFailSoftly(toolCall('peek'), tool, 'peek');
    await mustFailSoftly(toolCall('look', { city: 7 }), tool, 'city');
    mustEqual(tool.runs, [], 'The tool ran with arguments that do not fit.');
    await mustFailSoftly(toolCall('look'), tool, 'No signal');
  }),

  check('A tool that hangs is given up on', running, async () => {
    const slow = (): Promise<string> =>
      new Promise((done) => setTimeout(done, 500, 'Finished, far too late'));
    const tool = fakeTool('look', slow, { timeoutMs: 10 });
    const { content } = await runTool(toolCall('look'), [tool]);

    mustContain(
      content,
      'timed out',
      'Run the tool through `runWithTimeLimit`.',
    );
  }),

  check('get_weather reports a city, with its source', weather, async () => {
    const { name, description } = getWeather.definition.function;
    const { content } = await runTool(toolCall(name, { city: 'oslo' }), [
      getWeather,
    ]);
    must(!content.startsWith('Error:'), 'get_weather failed for Oslo.', {
      seen: content,
    });

    mustEqual(name, 'get_weather', 'Keep the name: later lessons use it.');
    mustContain(
      description?.toLowerCase(),
      'weather',
      'The description should say what the tool is for.',
    );
    mustContain(
      content,
      'Oslo, Norway',
      "Return the place's name, so the model knows which Oslo it got.",
    );
    mustContain(
      content,
      'temperatureC',
      'Await `getForecast`, and return all its fields.',
    );
    mustContain(content, 'practice data', "Keep the forecast's `source`.");
  }),

  check('get_weather says when there is no such city', weather, async () => {
    const { content } = await runTool(
      toolCall('get_weather', { city: 'Atlantis' }),
      [getWeather],
    );

    mustContain(
      content,
      'Atlantis',
      '`findPlace` found nothing. Throw an error that names the city.',
    );
    must(
      content.startsWith('Error:'),
      'Throw the error. Text that is returned passes for a success.',
      { seen: show(content) },
    );
  }),

  check('get_weather passes its signal on', weather, async () => {
    const stop = new AbortController();
    const signals: RequestInit['signal'][] = [];
    const realFetch = fetch;
    const restore = replace(globalThis, {
      fetch(url: string, init?: RequestInit): Promise<Response> {
        signals.push(init?.signal);
        return realFetch(url, init);
      },
    });
    try {
      await getWeather.run(
        { city: 'Oslo' },
        { ticket: 'a', signal: stop.signal },
      );
    } finally {
      restore();
    }
    stop.abort();

    mustEqual(
      signals.map((signal) => signal?.aborted ?? false),
      [true, true],
      'Give `signal` to both `findPlace` and `getForecast`, or Ctrl-C cannot end them.',
    );
  }),

  ...agentChecks,
];
