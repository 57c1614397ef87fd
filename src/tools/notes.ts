import { randomUUID } from 'node:crypto';
import { constants, existsSync, lstatSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import * as z from 'zod';
import { inHome } from '../config.ts';
import { readText } from '../text/file.ts';
import { defineTool } from '../tool.ts';
import type { Tool } from '../types.ts';

const noteEnding = /\.(md|txt)$/i;

// A name cannot hold a path, so it cannot lead out of notes/. Windows keeps
// names such as CON for devices.
const unsafeName =
  /^[.\s]|[/\\:*?"<>|\p{C}]|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)/iu;

const noteName = z
  .string()
  .refine(
    (name) => name !== '' && name.length <= 60 && !unsafeName.test(name),
    'Use a plain name of up to 60 characters, not a path',
  )
  .describe('The name of the note, such as shopping');

export const listNotes: Tool = defineTool({
  name: 'list_notes',
  description: "List the names of the user's notes.",
  parameters: z.object({}),

  async run() {
    const entries = existsSync(inHome('notes'))
      ? await readdir(inHome('notes'), { withFileTypes: true })
      : [];

    const names = entries
      .filter((entry) => entry.isFile() && noteEnding.test(entry.name))
      .map((entry) => entry.name);

    return names.length > 0 ? names.sort() : 'There are no notes yet.';
  },
});

export const readNote: Tool = defineTool({
  name: 'read_note',
  description: "Read one of the user's notes.",
  parameters: z.object({ name: noteName }),

  run({ name }) {
    const text = readText(pathOf(name));
    if (text === undefined) throw new Error(`There is no note "${name}".`);

    return text.replaceAll('\r\n', '\n') || 'The note is empty.';
  },
});

export const writeNote: Tool = defineTool({
  name: 'write_note',
  description: 'Write or save a note. It replaces a note of the same name.',
  parameters: z.object({
    name: noteName,
    text: z.string().describe('The whole text of the note'),
  }),
  needsApproval: true,

  async run({ name, text }) {
    const path = pathOf(name);
    const saved = `Saved notes/${fileName(name)}.`;
    const replaces = existsSync(path);

    // Written aside and then renamed, so a crash never leaves half a note.
    const draft = inHome('notes', `.${randomUUID()}.tmp`);
    await mkdir(inHome('notes'), { recursive: true });
    await writeFile(draft, text);

    if (replaces) await keepOldText(name);
    await rename(draft, path);

    return replaces ? `${saved} Its old text is in notes/.old/.` : saved;
  },
});

function fileName(name: string): string {
  return noteEnding.test(name) ? name : `${name}.md`;
}

function pathOf(name: string): string {
  const path = inHome('notes', fileName(name));

  // A link could point anywhere on the disk.
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new Error(`"${name}" is a link or a folder, not a note.`);
  }
  return path;
}

async function keepOldText(name: string): Promise<void> {
  const copy = inHome('notes', '.old', `${Date.now()}-${fileName(name)}`);

  await mkdir(inHome('notes', '.old'), { recursive: true });
  await copyFile(pathOf(name), copy, constants.COPYFILE_EXCL);
}
