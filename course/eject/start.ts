// Starts the practice server, then the program that the first argument names.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { remark, reportError } from '../../src/apps/command.ts';
import { inHome, loadSettings } from '../../src/config.ts';
import {
  describeModel,
  startPractice,
  usePracticeServices,
} from '../launch/practice.ts';

const [entry = ''] = process.argv.splice(2, 1);

const help = `npm start                  chat
npm start -- "message"     one turn

Options: --thread NAME, --wire, --approve, --deny, --resume. See docs/commands.md.`;

if (process.argv.includes('--help') && !entry.includes('/apps/')) {
  console.log(help);
  process.exit(0);
}

try {
  loadSettings('.');
  loadSettings(inHome());

  usePracticeServices(await startPractice());
  remark(`▸ Running on ${describeModel()}`);

  await import(pathToFileURL(resolve(entry)).href);
} catch (error) {
  process.exit(reportError(error));
}
