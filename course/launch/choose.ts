import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { inHome, loadSettings, setting } from '../../src/config.ts';
import { UsageError } from '../../src/errors.ts';
import { findLessonId, numberOf, programOf } from '../lessons/folders.ts';
import {
  hasFinished,
  readProgress,
  workspaceFolder,
} from '../workspace/progress.ts';
import { type App, apps } from './apps.ts';

export interface Program {
  entry: string;
  /** Whose code it is, in words. */
  label: string;
  /** The workspace, if the code is the learner's. */
  home?: string;
}

/** Takes `--name` out of the arguments, and says whether it was there. */
function takeFlag(args: string[], name: string): boolean {
  const index = args.indexOf(`--${name}`);
  if (index >= 0) args.splice(index, 1);

  return index >= 0;
}

/** Takes `--name VALUE` or `--name=VALUE` out of the arguments. */
export function takeOption(args: string[], name: string): string | undefined {
  const index = args.findIndex((arg) => `${arg}=`.startsWith(`--${name}=`));
  if (index < 0) return undefined;

  const [option = ''] = args.splice(index, 1);
  const value = option.slice(name.length + 3) || args.splice(index, 1)[0];
  if (!value) throw new UsageError(`--${name} needs a value.`);

  return value;
}

/** Keeps data beside the learner's code, unless AGENT_HOME says otherwise. */
export function useWorkspaceData(): void {
  const folder = workspaceFolder();

  if (readProgress(folder) && !setting('AGENT_HOME')) {
    process.env.AGENT_HOME = folder;
  }
  loadSettings(inHome());
}

/** Decides whose code runs, and takes the options that say so out of `args`. */
export function chooseProgram(app: App, args: string[]): Program {
  const wantsReference = takeFlag(args, 'reference');
  const wantsAssistant = takeFlag(args, 'assistant');
  const solution = takeOption(args, 'solution');
  const lesson = takeOption(args, 'lesson');

  if (
    [wantsReference, wantsAssistant, solution, lesson].filter(Boolean).length >
    1
  ) {
    throw new UsageError(
      'Give one of --reference, --assistant, --solution and --lesson.',
    );
  }

  const reference = {
    entry: join(root, 'src', app.entry),
    label: 'the finished agent',
  };
  if (wantsReference || (solution && app !== apps.chat)) return reference;

  if (solution) {
    const id = findLessonId(solution);
    const entry = join(root, 'solutions', id, 'main.ts');

    return { entry, label: `solution ${numberOf(id)}` };
  }

  const home = workspaceFolder();
  const progress = readProgress(home);
  if (!progress && lesson) {
    throw new UsageError('You have no workspace yet. Run `npm run learn`.');
  }
  if (!progress) return reference;

  const id = findLessonId(lesson ?? progress.lesson);
  const isAssistant = wantsAssistant || (hasFinished(progress) && !lesson);
  const file = app === apps.chat && !isAssistant ? programOf(id) : app.entry;

  // An app that a later lesson brings is still there to be tried.
  const isReached = file in progress.delivered || existsSync(join(home, file));
  if (!isReached && app !== apps.chat) return { ...reference, home };
  if (!isReached) throw new UsageError(`A later lesson gives you ${file}.`);

  const label = isAssistant
    ? 'your assistant'
    : `your code (lesson ${numberOf(id)})`;
  return { entry: join(home, file), label, home };
}
