import { runCommand } from '../../src/apps/command.ts';
import { readFlags } from '../../src/apps/flags.ts';
import { runLLM } from './llm.ts';

await runCommand(async () => {
  const question = readFlags().message ?? 'Who are you?';

  const reply = await runLLM({
    messages: [{ role: 'user', content: question }],
  });

  console.log(reply);
});
