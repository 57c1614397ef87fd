import { type Adapter, Low } from 'lowdb';
import { cachedLast } from '../cached.ts';
import { AgentError, messageOf } from '../errors.ts';
import { readText } from '../text/file.ts';
import { type Data, parseData, unusable } from './dbFormat.ts';
import { withStoreLock } from './lock.ts';
import { dbPath, isJson, shownPath } from './paths.ts';
import { replaceFile } from './replaceFile.ts';

/** The lowdb database, freshly read from db.json. */
export async function openDb(path: string = dbPath()): Promise<Low<Data>> {
  if (!isJson(path)) {
    throw new AgentError(
      `lowdb cannot open ${shownPath(path)}. Use openMemory(), or unset AGENT_DB.`,
    );
  }

  const db = new Low(fileAdapter(path), parseData(''));
  await db.read();

  return db;
}

const parseOnce = cachedLast(parseFile);

/**
 * What db.json holds now. It is parsed again only if its text has changed, so
 * callers share the result and must not alter it.
 */
export function peekDb(path: string): Readonly<Data> {
  return parseOnce(path, readText(path) ?? '');
}

/**
 * lowdb writes the whole file, so of two programs that change it at once, one
 * loses its change. Open, change and write the database inside this.
 */
export function withDbLock<T>(
  work: () => Promise<T>,
  path: string = dbPath(),
): Promise<T> {
  return withStoreLock({ store: path, name: 'write' }, work);
}

function parseFile(path: string, text: string): Data {
  try {
    return parseData(text);
  } catch (error) {
    throw unusable(path, messageOf(error));
  }
}

// lowdb's own preset throws on an empty file, writes nothing under
// NODE_ENV=test, and replaces a link with a file that everyone can read.
function fileAdapter(path: string): Adapter<Data> {
  return {
    read: async () => parseFile(path, readText(path) ?? ''),

    async write(data: Data): Promise<void> {
      try {
        await replaceFile(path, `${JSON.stringify(data, null, 2)}\n`);
      } catch (error) {
        throw new AgentError(`Cannot save ${path}: ${messageOf(error)}`);
      }
    },
  };
}
