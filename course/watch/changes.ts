import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { stampOf } from '../../bin/bundle.js';
import { readProgress } from '../workspace/progress.ts';

const pollMs = 250;

// An editor may empty a file and then fill it, or write a copy and rename it.
const settleMs = 8;

/**
 * Calls `onChange` whenever the code in a folder, or its lesson, changes.
 *
 * What counts is a comparison of the files. It runs on a timer, because file
 * events never arrive on some mounts of WSL and Docker. An event only makes it
 * run sooner.
 */
export function watchForChanges(
  folder: string,
  onChange: () => void,
  listen: typeof watch = watch,
): () => void {
  const watchers = new Map<string, FSWatcher>();
  let soon: NodeJS.Timeout | undefined;

  function look(): string {
    const files = codeIn(folder);
    for (const parent of new Set(files.map(dirname))) listenTo(parent);

    return [
      lessonIn(folder),
      ...files.map((file) => file + stampOf(file)),
    ].join();
  }

  function listenTo(parent: string): void {
    if (watchers.has(parent)) return;

    try {
      const watcher = listen(parent, () => {
        clearTimeout(soon);
        soon = setTimeout(compare, settleMs);
      });
      watchers.set(
        parent,
        watcher.on('error', () => watcher.close()),
      );
    } catch {
      // The system may be out of watches. The timer needs none.
    }
  }

  function compare(): void {
    const now = look();
    if (now === last) return;

    last = now;
    onChange();
  }

  let last = look();
  const timer = setInterval(compare, pollMs);

  return () => {
    clearInterval(timer);
    clearTimeout(soon);
    for (const watcher of watchers.values()) watcher.close();
  };
}

function lessonIn(folder: string): number | undefined {
  try {
    return readProgress(folder)?.lesson;
  } catch {
    // That is a change too, and whoever is told of it will say what is wrong.
    return undefined;
  }
}

function codeIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !/^\.|^node_modules$|^notes$|\.locks$/.test(name))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return codeIn(path);

        return /\.(m?[jt]s|css)$/.test(path) ? [path] : [];
      });
  } catch {
    // The folder was deleted a moment ago.
    return [];
  }
}
