import { runTerminal } from './apps/terminal/terminal.ts';
import { assistant } from './assistant.ts';

await runTerminal(assistant);
