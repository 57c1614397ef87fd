import * as z from 'zod';
import { defineTool } from '../tool.ts';
import type { LLM, Tool } from '../types.ts';
import {
  changeProfile,
  defaultTemplate,
  describeProfile,
  type Profile,
  readProfile,
  type Template,
} from './profile.ts';
import { addQuote } from './quote.ts';

/** One change to one field. A blank `add` or `remove` counts as null. */
export interface Update {
  field: string;
  add: string | null;
  remove: string | null;
}

/** The profile goes with every request, so it has to stay small. */
export const profileCharacters = 2000;

export const title = 'Below is what you have noted about the user.';

/** The profile after an update. Throws an error that a model can act on. */
export function applyUpdate(
  profile: Profile,
  update: Update,
  template: Template,
): Profile {
  const { field } = update;
  const add = update.add?.trim();
  const remove = update.remove?.trim();
  let entries = profile[field] ?? [];

  if (remove) {
    if (!entries.includes(remove)) {
      const held = JSON.stringify(entries);
      throw new Error(`There is no "${remove}" in ${field}. It holds ${held}.`);
    }
    entries = entries.filter((entry) => entry !== remove);
  }

  if (add && !entries.includes(add)) {
    entries = template[field]?.single ? [add] : [...entries, add];
  }

  const updated = { ...profile, [field]: entries };
  if (add && describeProfile(updated).length > profileCharacters) {
    throw new Error('Working memory is full. Remove an entry, or be briefer.');
  }
  return updated;
}

/** A model that is shown the user's profile, as it stands, at every call. */
export function withWorkingMemory(llm: LLM, user: string): LLM {
  return async (request) => {
    const profile = await readProfile(user);

    return llm(addQuote(request, title, describeProfile(profile)));
  };
}

/** The tool that changes a profile. The model has no say in whose it is. */
export function workingMemoryTool(
  user: string,
  template: Template = defaultTemplate,
): Tool {
  const fields = Object.entries(template)
    .map(([name, { about }]) => `${name}: ${about}`)
    .join('. ');

  return defineTool({
    name: 'update_working_memory',
    description:
      'Keep a lasting fact that the user has told you about themselves. ' +
      'You will see it in every conversation with them.',
    parameters: z.object({
      field: z.enum(Object.keys(template)).describe(fields),
      add: z.string().nullable().describe('A new entry, in a few words'),
      remove: z.string().nullable().describe('An old entry, word for word'),
    }),

    async run(update) {
      await changeProfile(user, (old) => applyUpdate(old, update, template));
      return 'Saved.';
    },
  });
}
