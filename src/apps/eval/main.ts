import { runCommand } from '../command.ts';
import { evalCommand } from './command.ts';

await runCommand(() => evalCommand(process.argv.slice(2)));
