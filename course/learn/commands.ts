import type { Workspace } from '../workspace/workspace.ts';
import { eject } from './eject.ts';
import { goto, next } from './move.ts';
import { check, type Outcome } from './status.ts';
import { diff, hint, take, undo } from './unstick.ts';

export { openWorkspace } from '../workspace/workspace.ts';
export { list } from './status.ts';

type Command = (
  workspace: Workspace,
  argument?: string,
) => Outcome | Promise<Outcome>;

/** The commands that act on a workspace. */
export const commands = new Map<string, Command>(
  Object.entries({ check, next, goto, hint, diff, take, undo, eject }),
);
