import { parseArgs } from 'node:util';
import { isInstalled } from '../../bin/bundle.js';
import { remark, runCommand } from '../../src/apps/command.ts';
import { loadSettings } from '../../src/config.ts';
import { UsageError } from '../../src/errors.ts';
import { doctor } from '../doctor/doctor.ts';
import { readProgress, workspaceFolder } from '../workspace/progress.ts';
import { setUpFolder } from './installed.ts';
import type { Outcome } from './status.ts';

const help = `Follow the course.

  npm run learn                  watch your files, and check them on each save
  npm run learn -- list          all the lessons
  npm run learn -- check [N]     check this lesson, or lesson N, once
  npm run learn -- next          move on, if every lesson so far passes
  npm run learn -- goto N        catch up, keeping your files that pass
  npm run learn -- hint          the next of three hints
  npm run learn -- diff [FILE]   compare your code with the answer
  npm run learn -- take [FILE]   take the answer for one file, or the lesson
  npm run learn -- undo          take back the last take or goto
  npm run learn -- doctor        find what is wrong with your set-up
  npm run learn -- eject DIR     make your agent a project of its own
  npm run learn -- present N     show lesson N's answer to a class, then run it

Your code is in workspace/, or in the folder that AGENT_WORKSPACE names.`;

/** `shell` is the environment as it was before any `.env` was read. */
export function learn(shell: NodeJS.ProcessEnv): Promise<never> {
  return runCommand(async () => {
    const { text, status } = await carryOut(shell);
    if (text) console.log(text);

    return status;
  });
}

async function carryOut(shell: NodeJS.ProcessEnv): Promise<Outcome> {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(3),
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' } },
  });
  const [name, argument] = positionals;

  if (values.help || name === 'help') return { text: help };
  loadSettings('.');

  // The doctor comes first, as it must run on a broken install.
  if (name === 'doctor') return doctor(shell);

  if (name === 'present') {
    const { present } = await import('../present/present.ts');
    return present(positionals.slice(1));
  }

  const { commands, list, openWorkspace } = await import('./commands.ts');
  if (name === 'list') {
    return list(readProgress(workspaceFolder()));
  }

  const command = commands.get(name ?? 'check');
  if (!command) throw new UsageError(`There is no command "${name}".`);

  // A command's parameters are the workspace, and at most one argument.
  if (positionals.length > command.length) {
    throw new UsageError(`That is more than \`${name}\` takes.`);
  }

  const workspace = openWorkspace();
  if (isInstalled && workspace.added.length > 0) setUpFolder();
  if (workspace.refreshed.length > 0) {
    remark(`Updated from the course: ${workspace.refreshed.join(', ')}`);
  }
  if (name || !process.stdin.isTTY || !process.stdout.isTTY) {
    return command(workspace, argument);
  }

  const { watch } = await import('../watch/watcher.ts');
  return { text: '', status: await watch(workspace, shell) };
}
