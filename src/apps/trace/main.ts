import { runCommand } from '../command.ts';
import { traceCommand } from './command.ts';

await runCommand(() => traceCommand(process.argv.slice(2)));
