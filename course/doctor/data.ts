import { accessSync, constants, existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { inHome, mainThread } from '../../src/config.ts';
import {
  dbPath,
  isPostgres,
  shownPath,
  storeExists,
} from '../../src/store/paths.ts';
import { openStore } from '../../src/store/store.ts';
import { useWorkspaceData } from '../launch/choose.ts';
import { readProgress, workspaceFolder } from '../workspace/progress.ts';
import { type Finding, ok, problem } from './finding.ts';

export function examineWorkspace(): Finding[] {
  useWorkspaceData();
  const progress = readProgress(workspaceFolder());

  return [ok(progress ? `on lesson ${progress.lesson}` : 'not started yet')];
}

export async function examineStore(): Promise<Finding[]> {
  if (!canWriteIn(inHome())) {
    const fix = 'Set AGENT_HOME to a folder that you can write in.';
    return [problem(`Cannot write in ${inHome()}.`, fix)];
  }

  const path = dbPath();
  const name = isPostgres(path) ? shownPath(path) : basename(path);
  if (!storeExists(path)) return [ok(`${name} will be made on first use`)];

  const threads = await (await openStore()).listThreads(mainThread.user);
  return [ok(`${name} opens, with ${threads.size} thread(s)`)];
}

function canWriteIn(folder: string): boolean {
  if (!existsSync(folder)) return canWriteIn(dirname(folder));

  try {
    accessSync(`${folder}/.`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
