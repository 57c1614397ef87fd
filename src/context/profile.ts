// What working memory holds about a user, and where it is kept.

import { AgentError } from '../errors.ts';
import { openStore } from '../store/store.ts';
import { isObject } from '../text/json.ts';

export interface Field {
  /** Tells the model what belongs here. */
  about: string;
  /** Holds one entry, so a new one takes the place of the old. */
  single?: boolean;
}

/** The form that the agent fills in, by field name. */
export type Template = Record<string, Field>;

/** The entries in each field, such as `{ name: ['Ada'] }`. */
export type Profile = Record<string, string[]>;

export const defaultTemplate: Template = {
  name: { about: 'what to call the user', single: true },
  preferences: { about: 'how they like things done, and what they avoid' },
  interests: { about: 'subjects and pastimes that they enjoy' },
};

const key = 'working memory';

export async function readProfile(user: string): Promise<Profile> {
  const store = await openStore();

  return asProfile(await store.getRecord(user, key));
}

/** Saves what `change` makes of a profile, with no other writer in between. */
export async function changeProfile(
  user: string,
  change: (profile: Profile) => Profile,
): Promise<void> {
  const store = await openStore();

  await store.updateRecord(user, key, (kept) => change(asProfile(kept)));
}

/** A line for each field that has entries: `interests: chess; rowing`. */
export function describeProfile(profile: Profile): string {
  return Object.entries(profile)
    .filter(([, entries]) => entries.length > 0)
    .map(([field, entries]) => `${field}: ${entries.join('; ')}`)
    .join('\n');
}

// People edit db.json, and may well write "Ada" for ["Ada"].
function asProfile(kept: unknown): Profile {
  const fields = kept ?? {};

  if (!isObject(fields)) {
    throw new AgentError(
      `The "${key}" record must look like { "name": ["Ada"] }. ` +
        'Mend it in db.json, or delete it.',
    );
  }

  const asText = (entry: unknown): string =>
    typeof entry === 'string' ? entry : JSON.stringify(entry);

  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [
      field,
      [value ?? []].flat().map(asText),
    ]),
  );
}
