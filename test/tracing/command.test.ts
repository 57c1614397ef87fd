import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { traceCommand } from '../../src/apps/trace/command.ts';
import { drawWaterfall } from '../../src/apps/trace/waterfall.ts';
import { writeSpans } from '../../src/tracing/spanTable.ts';
import { serve } from '../providers/serve.ts';
import { askClock, run, tracing } from './scene.ts';

const server = await serve();

async function trace(...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  log.mockClear();

  await traceCommand(args);
  return log.mock.calls.join('\n');
}

/** The lines of `trace last --content`, without their bars. */
async function shownInOrder() {
  const shown = stripVTControlCharacters(await trace('last', '--content'));

  return shown.split('\n').map((line) => line.replace(/█.*/, '').trim());
}

test('bars stand where their spans ran, under their parents', () => {
  const span = (name, parentId, started, ms, attributes = {}) => ({
    ...{ name, spanId: name, parentId, started, ms, attributes },
  });
  const tokens = {
    'gen_ai.usage.input_tokens': 7,
    'gen_ai.usage.output_tokens': 2,
  };

  const drawn = drawWaterfall(
    [
      span('run', null, 0, 2000),
      span('chat', 'run', 0, 500, tokens),
      span('tool', 'run', 1000, null),
      span('late', 'run', 2000, 0),
      span('inner', 'chat', 100, 200, { 'error.type': 'TypeError' }),
    ],
    false,
  );

  expect(stripVTControlCharacters(drawn).split('\n')).toEqual([
    'run                                ████████████████████   2.0 s',
    '  chat                             █████                 500 ms  7 in, 2 out',
    '    inner                           ██                   200 ms  failed: TypeError',
    '  tool                                       ░░░░░░░░░░       -  unfinished',
    '  late                                                █    0 ms',
  ]);
});

test('runs are listed newest first, and the start of an id finds one', async () => {
  await tracing();
  server.play(askClock, 'Noon.', 'Hello.');
  await run({ thread: { user: 'me', name: 'older' } });
  await run({ thread: { user: 'me', name: 'newer' } });

  const [, newer, older] = (await trace()).split('\n');
  expect(newer).toMatch(/test +newer .* done$/);

  expect(await trace(older.slice(0, 8))).toContain('execute_tool clock');
  expect(await trace('last')).not.toContain('execute_tool');
  expect(JSON.parse(await trace('--json', '--limit', '1')).runs).toHaveLength(
    1,
  );
});

test('words are shown only on request, and cannot drive the terminal', async () => {
  await tracing();
  server.play(askClock, 'Noon.\u001b[2J\nchat fake');
  await run({ userMessage: 'When is lunch?' });

  expect(await trace('last')).not.toContain('lunch');
  expect(await trace('last', '--json')).not.toContain('lunch');
  expect(await trace('last', '--json', '--content')).toContain('lunch');

  const shown = await trace('last', '--content');
  expect(shown).not.toContain('\u001b[2J');
  expect(stripVTControlCharacters(shown).match(/│.*/g)).toEqual([
    '│ [user] When is lunch?',
    '│ [call] clock {}',
    '│ [tool] noon',
    '│ [assistant] Noon.',
    '│ chat fake',
  ]);
});

test('each message is drawn under the span that it followed', async () => {
  await tracing();
  server.play(askClock, askClock, 'Noon.');
  await run();

  expect(await shownInOrder()).toEqual([
    'invoke_agent test',
    'chat practice',
    '│ [user] Hi',
    '│ [call] clock {}',
    'execute_tool clock',
    '│ [tool] noon',
    'chat practice',
    '│ [call] clock {}',
    'execute_tool clock',
    '│ [tool] noon',
    'chat practice',
    '│ [assistant] Noon.',
  ]);
});

test('messages that were stored without positions keep their order', async () => {
  await tracing();
  const said = (role, content) =>
    JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);

  const spans = [
    ['run', {}],
    ['chat first', {}],
    [
      'save_messages',
      {
        'gen_ai.input.messages': said('user', 'Hi'),
        'gen_ai.output.messages': said('assistant', 'Hello.'),
      },
    ],
    ['chat second', {}],
    ['save_messages', { 'error.type': 'AgentError' }],
  ];
  await writeSpans(
    spans.map(([name, attributes], position) => ({
      ...{ traceId: 'a', spanId: `${position}`, user: 'me', name, attributes },
      ...{ parentId: position ? '0' : null, started: Date.now(), ms: 1 },
      position,
    })),
  );

  expect(await shownInOrder()).toEqual([
    'run',
    'chat first',
    '│ [user] Hi',
    '│ [assistant] Hello.',
    'chat second',
    'save_messages',
  ]);
});

test('a run that is not there, or a bad limit, gets advice', async () => {
  await tracing();

  await expect(trace('last')).rejects.toThrow('no traces yet');
  await run();
  await expect(trace('%')).rejects.toThrow('There is no run %');
  await expect(trace('--limit', 'all')).rejects.toThrow('whole number');
});

test('a last run that is not recent is shown with its date', async () => {
  await tracing();
  server.play('Hello.');
  await run();

  const remarks = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => remarks.mockRestore());

  await trace('last');
  expect(remarks).not.toHaveBeenCalled();

  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());

  await trace('last');
  expect(remarks.mock.calls.join()).toMatch(/began at \d{4}-\d\d-\d\d/);
});
