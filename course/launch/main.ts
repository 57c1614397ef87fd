import { join } from 'node:path';
import { bundle, root, run } from '../../bin/bundle.js';
import { exitStatus, remark, reportError } from '../../src/apps/command.ts';
import { loadSettings } from '../../src/config.ts';
import { AgentError, UsageError } from '../../src/errors.ts';
import { describeBuildError } from '../check/buildError.ts';
import { apps } from './apps.ts';
import { chooseProgram, useWorkspaceData } from './choose.ts';
import { chatHelp, overview } from './help.ts';
import {
  describeModel,
  settingsNamePractice,
  startPractice,
  usePracticeServices,
} from './practice.ts';
import { chooseTape, loadTape } from './tape.ts';

async function launch(): Promise<void> {
  const [name = '--help', ...args] = process.argv.slice(2);
  const wantsHelp = args.includes('--help') || args.includes('-h');

  if (['--help', '-h'].includes(name) || (name === 'chat' && wantsHelp)) {
    console.log(name === 'chat' ? chatHelp : overview());
    process.exit(exitStatus.done);
  }

  const app = Object.hasOwn(apps, name) ? apps[name] : undefined;
  if (!app) throw new UsageError(`There is no command "${name}".`);

  loadSettings('.');
  const { entry, label, home } = chooseProgram(app, args);
  if (home) useWorkspaceData();

  const tape = await chooseTape(args);

  // A learner's code, and an eval's options, may name any model.
  const followsSettings = entry === join(root, 'src', 'index.ts');

  if (tape) loadTape(tape, await startPractice());
  else if (!app.needsNoModel && (!followsSettings || settingsNamePractice())) {
    usePracticeServices(await startPractice());
  }

  const model = app.needsNoModel ? '' : ` on ${tape?.label ?? describeModel()}`;
  if (!wantsHelp) remark(`▸ Running ${label}${model}`);

  const build = (): Promise<string> =>
    bundle(entry).catch((error: unknown) => {
      const { problem, place } = describeBuildError(error, home ?? '.');

      throw new AgentError(place ? `${place}: ${problem}` : problem);
    });

  if (app.reloads && home && entry === join(home, app.entry)) {
    const { runReloading } = await import('./reload.ts');
    return runReloading(build, args, home);
  }

  const program = await build();

  // Node would quote the line of the bundle, which tells a learner nothing.
  process.on('uncaughtExceptionMonitor', (error) => {
    if (process.listenerCount('uncaughtException') > 0) return;
    process.exit(reportError(error));
  });

  // The program sees its own arguments, as if Node had started it.
  process.argv.splice(1, Infinity, entry, ...args);
  await run(program);
}

await launch().catch((error: unknown) => process.exit(reportError(error)));
