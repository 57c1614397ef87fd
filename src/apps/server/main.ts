import { assistant, modelFor } from '../../assistant.ts';
import { openQueue } from '../../runs/openQueue.ts';
import { workflows } from '../../workflow/shipped.ts';
import { runCommand } from '../command.ts';
import { serveCommand } from './command.ts';

const engine = { respond: assistant.respond, modelFor, workflows };

await runCommand(() => serveCommand(process.argv.slice(2), engine, openQueue));
