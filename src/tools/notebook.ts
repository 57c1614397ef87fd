import { createHash, randomUUID } from 'node:crypto';
import { constants, existsSync, lstatSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { inHome, mainThread } from '../config.ts';
import { readText } from '../text/file.ts';

/** One user's notes, as files. Names must have passed `isPlainName`. */
export interface Notebook {
  list(): Promise<string[]>;
  read(name: string): string | undefined;
  /** Says where the note went, and where any old text did. */
  write(name: string, text: string): Promise<string>;
}

const noteEnding = /\.(md|txt)$/i;

// A name cannot hold a path, so it cannot lead out of the folder. Windows
// keeps names such as CON for devices.
const unsafeName =
  /^[.\s]|[/\\:*?"<>|\p{C}]|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)/iu;

export function isPlainName(name: string): boolean {
  return name !== '' && name.length <= 60 && !unsafeName.test(name);
}

/** Yours are in notes/. Anyone else who uses your agent gets a folder in it. */
function notesFolder(user: string): string {
  if (user === mainThread.user) return 'notes';

  const name = createHash('sha256').update(user).digest('hex').slice(0, 24);
  return `notes/.users/${name}`;
}

export function openNotebook(user: string): Notebook {
  const folder = notesFolder(user);

  function pathOf(name: string): string {
    const path = inHome(folder, fileName(name));

    // A link could point anywhere on the disk.
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Error(`"${name}" is a link or a folder, not a note.`);
    }
    return path;
  }

  async function list(): Promise<string[]> {
    if (!existsSync(inHome(folder))) return [];
    const entries = await readdir(inHome(folder), { withFileTypes: true });

    return entries
      .filter((entry) => entry.isFile() && noteEnding.test(entry.name))
      .map((entry) => entry.name)
      .sort();
  }

  function read(name: string): string | undefined {
    return readText(pathOf(name))?.replaceAll('\r\n', '\n');
  }

  async function write(name: string, text: string): Promise<string> {
    const path = pathOf(name);
    const saved = `Saved ${folder}/${fileName(name)}.`;
    const replaces = existsSync(path);

    // Written aside and then renamed, so a crash never leaves half a note.
    const draft = inHome(folder, `.${randomUUID()}.tmp`);
    await mkdir(inHome(folder), { recursive: true });
    await writeFile(draft, text);

    if (replaces) await keepOldText(name);
    await rename(draft, path);

    return replaces ? `${saved} Its old text is in ${folder}/.old/.` : saved;
  }

  async function keepOldText(name: string): Promise<void> {
    const copy = inHome(folder, '.old', `${Date.now()}-${fileName(name)}`);

    await mkdir(inHome(folder, '.old'), { recursive: true });
    await copyFile(pathOf(name), copy, constants.COPYFILE_EXCL);
  }

  return { list, read, write };
}

function fileName(name: string): string {
  return noteEnding.test(name) ? name : `${name}.md`;
}
