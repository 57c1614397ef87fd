import { existsSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { inHome, setting } from '../config.ts';
import { AgentError, codeOf } from '../errors.ts';

/** Where conversations are kept: db.json, unless AGENT_DB says otherwise. */
export function dbPath(): string {
  const name = setting('AGENT_DB') ?? 'db.json';

  if (!isStoreName(name)) {
    throw new AgentError(
      'AGENT_DB must be the path of a .json or a .sqlite file, ' +
        'or a postgres:// URL.',
    );
  }
  return storePath(name);
}

/** A file's whole path, or a Postgres URL. Print it only with `shownPath`. */
export function storePath(name: string): string {
  if (!isPostgres(name)) return inHome(name);

  // Such a password would be read as a host or a database, and printed as one.
  if (!URL.canParse(name) || /:\/\/.*[/?#].*@/.test(name)) {
    throw new AgentError(
      'A Postgres URL looks like postgres://user:password@host:5432/name. ' +
        'In a password, write / as %2F, ? as %3F and # as %23.',
    );
  }
  return name;
}

/** A store's path as a person may see it: with no password. */
export function shownPath(path: string): string {
  if (!isPostgres(path)) return path;

  const { host, pathname } = new URL(path);
  return `postgres://${host}${pathname}`;
}

export function storeExists(path: string): boolean {
  return isPostgres(path) || existsSync(path);
}

/** Where the tables are kept that go with the conversations at `path`. */
export function sqlPath(path: string = dbPath()): string {
  return isJson(path) ? inHome('agent.sqlite') : path;
}

export function isStoreName(name: string): boolean {
  if (name.includes('://')) return isPostgres(name);

  return /\.(json|sqlite)$/.test(name);
}

export function isPostgres(path: string): boolean {
  return /^postgres(ql)?:\/\//.test(path);
}

export function isJson(path: string): boolean {
  return path.endsWith('.json') && !isPostgres(path);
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
