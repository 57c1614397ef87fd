import { assistant, modelFor } from '../../assistant.ts';
import { workflows } from '../../workflow/shipped.ts';
import { runCommand } from '../command.ts';
import { workerCommand } from './command.ts';

const engine = { respond: assistant.respond, modelFor, workflows };

await runCommand(() => workerCommand(process.argv.slice(2), engine));
