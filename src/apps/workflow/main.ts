import { workflows } from '../../workflow/shipped.ts';
import { runCommand } from '../command.ts';
import { workflowCommand } from './commands.ts';

await runCommand(() => workflowCommand(process.argv.slice(2), workflows));
