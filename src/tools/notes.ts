import * as z from 'zod';
import { mainThread } from '../config.ts';
import { defineTool } from '../tool.ts';
import type { Tool } from '../types.ts';
import { isPlainName, openNotebook } from './notebook.ts';

const noteName = z
  .string()
  .refine(isPlainName, 'Use a plain name of up to 60 characters, not a path')
  .describe('The name of the note, such as shopping');

/** The tools that list, read and write one user's notes. */
export function noteTools(user: string): [Tool, Tool, Tool] {
  const notebook = openNotebook(user);

  const list = defineTool({
    name: 'list_notes',
    description: "List the names of the user's notes.",
    parameters: z.object({}),

    async run() {
      const names = await notebook.list();

      return names.length > 0 ? names : 'There are no notes yet.';
    },
  });

  const read = defineTool({
    name: 'read_note',
    description: "Read one of the user's notes.",
    parameters: z.object({ name: noteName }),

    run({ name }) {
      const text = notebook.read(name);
      if (text === undefined) throw new Error(`There is no note "${name}".`);

      return text || 'The note is empty.';
    },
  });

  const write = defineTool({
    name: 'write_note',
    description: 'Write or save a note. It replaces a note of the same name.',
    parameters: z.object({
      name: noteName,
      text: z.string().describe('The whole text of the note'),
    }),
    needsApproval: true,

    run: ({ name, text }) => notebook.write(name, text),
  });

  return [list, read, write];
}

/** For your own notes. */
export const [listNotes, readNote, writeNote] = noteTools(mainThread.user);
