import { setTimeout as sleep } from 'node:timers/promises';
import { runCommand } from '../../src/apps/command.ts';
import { readFlags } from '../../src/apps/flags.ts';
import type { Message } from '../../src/types.ts';
import { logMessage, showLoader } from '../../src/ui.ts';
import { runLLM } from '../01-first-call/llm.ts';

await runCommand(async () => {
  const question: Message = {
    role: 'user',
    content: readFlags().message ?? 'Who are you?',
  };
  logMessage(question);

  const loader = showLoader('Thinking');

  // The practice model answers at once, too soon for a spinner to be seen.
  if (process.stderr.isTTY) await sleep(1000);

  const { message } = await runLLM({ messages: [question] }).finally(() =>
    loader.stop(),
  );
  logMessage(message);
});
