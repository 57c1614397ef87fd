// Starts the practice server, then the program that the first argument names.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { remark, reportError } from '../../src/apps/command.ts';
import {
  describeModel,
  startPractice,
  usePracticeServices,
} from '../launch/practice.ts';

const [entry = ''] = process.argv.splice(2, 1);

try {
  usePracticeServices(await startPractice());
  remark(`▸ Running on ${describeModel()}`);

  await import(pathToFileURL(resolve(entry)).href);
} catch (error) {
  process.exit(reportError(error));
}
