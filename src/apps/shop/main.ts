import { runCommand } from '../command.ts';
import { shopCommand } from './command.ts';

await runCommand(() => shopCommand(process.argv.slice(2)));
