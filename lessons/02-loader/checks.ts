import { setTimeout as sleep } from 'node:timers/promises';
import { logMessage, showLoader } from '#agent/ui.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  show,
} from '../../course/check/check.ts';
import {
  assistant,
  calling,
  result,
  toolCall,
  user,
} from '../../course/check/props.ts';
import { replace } from '../../course/check/replace.ts';
import { capture, type Screen } from '../../course/check/screen.ts';

const loader = 'ui.ts showLoader';
const log = 'ui.ts logMessage';

/** A spinner shows new text with its next frame. */
async function untilDrawn(screen: Screen, text: string): Promise<void> {
  for (let i = 0; i < 100 && !screen.stderr.includes(text); i++)
    await sleep(10);
}

export const checks: Check[] = [
  check('The loader spins on stderr, updates and stops', loader, async () => {
    await capture('terminal', async (screen) => {
      const spinner = showLoader('Thinking');
      mustContain(screen.stderr, 'Thinking', 'The spinner did not start.');

      spinner.update('Running');
      await untilDrawn(screen, 'Running');
      mustContain(
        screen.stderr,
        'Running',
        '`update` did not change the text.',
      );

      spinner.stop();
      screen.stderr = '';
      await sleep(100);
      mustEqual(screen.stderr, '', 'The spinner went on after `stop`.');
    });
  }),

  check('The loader is silent in a pipe', loader, async () => {
    const screen = await capture('pipe', () => showLoader('Thinking').stop());

    mustEqual(
      screen,
      { stdout: '', stderr: '' },
      'With no terminal, the loader should print nothing. Set `isSilent`.',
    );
  }),

  check('The loader leaves the keyboard alone', loader, async () => {
    let isTaken = false;
    const restore = replace(process.stdin, {
      isTTY: true,
      setRawMode: () => {
        isTaken = true;
      },
    });
    await capture('terminal', () => showLoader('Thinking').stop()).finally(
      restore,
    );

    must(!isTaken, 'ora took over stdin. Set `discardStdin: false`.');
  }),

  check('An answer goes to stdout, bare in a pipe', log, async () => {
    const screen = await capture('pipe', () =>
      logMessage(assistant('**Four**')),
    );

    mustEqual(
      screen.stdout,
      '**Four**\n',
      'In a pipe, stdout should hold the answer as it is, with no label.',
    );
  }),

  check('An answer is drawn as Markdown in a terminal', log, async () => {
    const { stdout } = await capture('terminal', () =>
      logMessage(assistant('**Four**')),
    );

    must(
      stdout.includes('Four') && !stdout.includes('**'),
      'When stdout is a terminal, use `renderMarkdown`.',
      { seen: show(stdout), expected: 'Four, without the asterisks' },
    );
  }),

  check('Other messages go to stderr, with their role', log, async () => {
    for (const message of [user('Rain?'), result('call_1', 'Rain?')]) {
      const { stdout, stderr } = await capture('pipe', () =>
        logMessage(message),
      );

      mustEqual(stdout, '', `A ${message.role} message reached stdout.`);
      mustContain(stderr, 'Rain?', `The ${message.role} message is not shown.`);
      mustContain(stderr.toLowerCase(), message.role, 'Its label is missing.');
    }
  }),

  check('Every tool call is shown on stderr', log, async () => {
    const calls = calling(
      toolCall('get_time'),
      toolCall('get_weather', { city: 'Oslo' }),
    );
    const { stdout, stderr } = await capture('pipe', () => {
      logMessage(calls);
      logMessage({ ...calls, content: 'Let me look.' });
    });

    mustEqual(stdout, '', 'A message with tool calls is not an answer.');
    for (const part of ['get_time', 'get_weather', 'Oslo', 'Let me look.']) {
      mustContain(
        stderr,
        part,
        'Show its text, and each name with its arguments.',
      );
    }

    const lines = (await capture('pipe', () => logMessage(calls))).stderr
      .trim()
      .split('\n');
    must(
      lines.length === 2 && lines.every((line) => line.includes('[call]')),
      "This message has two calls and no content. Print a line for each call, with `label('call')`, and no other.",
      { seen: show(lines) },
    );
  }),

  check('Escape codes never reach the screen', log, async () => {
    const wipe = 'a\x1b[2Jb';
    const texts = [
      assistant(wipe),
      user(wipe),
      result('call_1', wipe),
      calling(toolCall(wipe, wipe)),
    ];

    const screens = [
      await capture('pipe', () => texts.map((message) => logMessage(message))),
      await capture('terminal', async (screen) => {
        const spinner = showLoader(wipe);
        spinner.update(`Next ${wipe}`);
        await untilDrawn(screen, 'Next');
        spinner.stop();
      }),
    ];
    const printed = screens
      .map(({ stdout, stderr }) => stdout + stderr)
      .join('');

    must(
      !printed.includes('\x1b[2J'),
      'A code that wipes the screen was printed. Pass all text through `plainText` or `oneLine`.',
      { seen: show(printed) },
    );
  }),
];
