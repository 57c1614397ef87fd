import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'A loader and a log',
  goal: 'Show what is going on, and keep stdout for the answer.',
  writes: { 'ui.ts': ['showLoader', 'logMessage'] },
  gives: [],
  hints: [
    '`showLoader` starts an ora spinner and returns two small functions that close over it. `logMessage` asks one question first: is this message an answer?',
    "ora takes `{ text, isSilent, discardStdin }`, and its text is a property that you assign to. An answer has the role `assistant` and no `tool_calls`. `content` can be null, so start from `message.content ?? ''`.",
    `The spinner is \`ora({ text: oneLine(text), isSilent: !process.stderr.isTTY, discardStdin: false }).start()\`. In \`logMessage\`:

    const calls = message.role === 'assistant' ? (message.tool_calls ?? []) : [];

If it is an answer, \`console.log\` it and return. Otherwise \`console.error(label(message.role), plainText(text))\`, then one line for each call.`,
  ],
};
