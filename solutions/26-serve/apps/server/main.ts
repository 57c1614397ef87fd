import { runCommand } from '../../../../src/apps/command.ts';
import { serveCommand } from '../../../../src/apps/server/command.ts';
import { assistant, modelFor } from '../../../../src/assistant.ts';
import { workflows } from '../../../../src/workflow/shipped.ts';

const engine = { respond: assistant.respond, modelFor, workflows };

await runCommand(() => serveCommand(process.argv.slice(2), engine));
