import { parseArgs } from 'node:util';
import { remark, runCommand } from '../../src/apps/command.ts';
import { loadSettings } from '../../src/config.ts';
import { UsageError } from '../../src/errors.ts';
import { readProgress, workspaceFolder } from '../workspace/progress.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { goto, next } from './move.ts';
import { check, list, type Outcome } from './status.ts';
import { diff, hint, take, undo } from './unstick.ts';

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

Your code is in workspace/, or in the folder that AGENT_WORKSPACE names.`;

type Command = (
  workspace: Workspace,
  argument?: string,
) => Outcome | Promise<Outcome>;

const commands: Record<string, Command> = {
  check,
  next,
  goto,
  hint,
  diff,
  take,
  undo,
};

async function learn(): Promise<Outcome> {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(3),
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' } },
  });
  const [name = 'check', argument] = positionals;

  if (values.help) return { text: help };
  loadSettings('.');

  if (name === 'list')
    return list(readProgress(workspaceFolder())?.lesson ?? 0);

  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) throw new UsageError(`There is no command "${name}".`);
  if (positionals.length > command.length) {
    throw new UsageError(`That is more than \`${name}\` takes.`);
  }

  const workspace = openWorkspace();
  if (workspace.refreshed.length > 0) {
    remark(`Updated from the course: ${workspace.refreshed.join(', ')}`);
  }
  return command(workspace, argument);
}

await runCommand(async () => {
  const { text, status } = await learn();
  console.log(text);

  return status;
});
