import { assistant, modelFor } from '../../assistant.ts';
import { runCommand } from '../command.ts';
import { telegramCommand } from './command.ts';

await runCommand(() =>
  telegramCommand(process.argv.slice(2), assistant, modelFor({})),
);
