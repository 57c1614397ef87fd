import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { inHome, setting } from '../config.ts';
import { AgentError, codeOf } from '../errors.ts';

/** Where conversations are kept: db.json, unless AGENT_DB says otherwise. */
export function dbPath(): string {
  const name = setting('AGENT_DB') ?? 'db.json';

  if (!isStoreName(name)) {
    throw new AgentError(
      'AGENT_DB must be the path of a .json or a .sqlite file.',
    );
  }
  return inHome(name);
}

/** Where the tables are kept that go with the conversations at `path`. */
export function sqlPath(path: string = dbPath()): string {
  return isJson(path) ? inHome('agent.sqlite') : path;
}

export function isStoreName(name: string): boolean {
  return /\.(json|sqlite)$/.test(name) && !name.includes('://');
}

export function isJson(path: string): boolean {
  return path.endsWith('.json');
}

/** The file that a path leads to through any links. It need not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // Whoever opens the file will meet any other fault, and report it.
    if (codeOf(error) !== 'ENOENT' || dirname(path) === path) return path;
  }

  const folder = realPath(dirname(path));
  try {
    return realPath(resolve(folder, readlinkSync(path)));
  } catch {
    return join(folder, basename(path));
  }
}
