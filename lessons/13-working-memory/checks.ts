import { runAgent } from '#agent/agent.ts';
import {
  applyUpdate,
  profileCharacters,
  title,
  type Update,
  withWorkingMemory,
  workingMemoryTool,
} from '#agent/context/workingMemory.ts';
import { runLLM } from '#agent/llm.ts';
import { tempMemory } from '#agent/store/temp.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { rolesOf, sent } from '../../course/check/props.ts';
import type { Profile } from '../../src/context/profile.ts';

const updating = 'context/workingMemory.ts applyUpdate';
const showing = 'context/workingMemory.ts withWorkingMemory';

const template = {
  city: { about: 'where they live', single: true },
  pets: { about: 'their animals' },
};

function apply(profile: Profile, update: Partial<Update>): Profile {
  const whole = { field: 'pets', add: null, remove: null, ...update };

  return applyUpdate(profile, whole, template);
}

/** One turn in a new thread of this user. */
function chatAs(user: string): Promise<unknown> {
  return runAgent({
    userMessage: 'Hello',
    system: 'Be brief.',
    memory: tempMemory(),
    tools: [workingMemoryTool(user)],
    llm: withWorkingMemory(runLLM, user),
  });
}

const args = { field: 'name', add: 'Ada', remove: null };
const noteName = { calls: [{ name: 'update_working_memory', args }] };

export const checks: Check[] = [
  check('An entry is added, and the rest stay', updating, () => {
    mustEqual(
      apply({}, { add: ' a cat ' }),
      { pets: ['a cat'] },
      'A field with no entries yet should get this one, trimmed.',
    );
    mustEqual(
      apply({ city: ['Oslo'], pets: ['a cat'] }, { add: 'a dog' }),
      { city: ['Oslo'], pets: ['a cat', 'a dog'] },
      'Add to the end of the list, and keep every other entry and field.',
    );
  }),

  check('A repeat or a blank changes nothing', updating, () => {
    const profile = { city: ['Oslo'], pets: ['a cat'] };

    mustEqual(
      apply(structuredClone(profile), { add: 'a cat' }),
      profile,
      'Do not add an entry that is already there.',
    );
    mustEqual(
      apply(structuredClone(profile), { field: 'city', add: ' ', remove: '' }),
      profile,
      'Models send blank text for null. Treat the two alike.',
    );

    let pets: unknown;
    try {
      pets = apply(structuredClone(profile), { remove: ' a cat ' }).pets;
    } catch (error) {
      pets = String(error);
    }
    mustEqual(pets ?? [], [], 'Trim `remove` as well as `add`.');
  }),

  check('A single field holds one entry', updating, () => {
    mustEqual(
      apply({ city: ['Oslo'] }, { field: 'city', add: 'Lima' }),
      { city: ['Lima'] },
      'The template marks `city` as single, so the new entry replaces the old.',
    );
  }),

  check('One update can replace an entry', updating, () => {
    const profile = { pets: ['a kitten', 'a dog'] };

    mustEqual(
      apply(profile, { remove: 'a kitten', add: 'a cat' }),
      { pets: ['a dog', 'a cat'] },
      'Remove the one entry, and then add the other.',
    );
    mustEqual(
      profile,
      { pets: ['a kitten', 'a dog'] },
      'Return a new profile, and leave the old one as it was.',
    );
    mustEqual(
      apply(profile, { remove: 'a kitten', add: 'a kitten' }),
      { pets: ['a dog', 'a kitten'] },
      'Remove first, and add to what is left.',
    );
  }),

  check('Removing what is not there is an error', updating, async () => {
    const error = await mustThrow(
      () => apply({ pets: ['a tabby cat'] }, { remove: 'cat' }),
      'Throw, or the model tells the user that it has forgotten something that it has not.',
    );

    mustContain(
      error.message,
      'a tabby cat',
      'List the entries in the error, so that the model can try again.',
    );
  }),

  check('A full profile takes no more, but can shrink', updating, async () => {
    const long = 'x'.repeat(1500);

    await mustThrow(
      () => apply({ city: [long] }, { add: long }),
      'Throw if an addition takes the whole profile past `profileCharacters`.',
    );

    try {
      apply({}, { add: 'x'.repeat(profileCharacters - 'pets: '.length) });
    } catch {
      must(false, 'A profile of exactly `profileCharacters` still fits.');
    }

    const full = { city: [long], pets: [long, 'a cat'] };
    let pets: unknown;
    try {
      pets = apply(full, { remove: 'a cat' }).pets;
    } catch {
      must(false, 'An update that only removes must work on a full profile.');
    }
    mustEqual(pets, [long], 'The entry should have been removed.');
  }),

  check('A new thread sees the profile', showing, async ({ server }) => {
    server.play(noteName, 'Noted.', 'Hello, Ada.');
    await chatAs('ada');
    await chatAs('ada');

    const { messages, tools } = sent(server, 3);
    mustEqual(
      rolesOf(messages),
      ['system', 'user'],
      'Some providers take only one system message. Use `addQuote`.',
    );
    mustContain(messages[0]?.content, 'Be brief.', 'Keep the instructions.');
    mustContain(
      messages[0]?.content,
      '> name: Ada',
      'Quote `describeProfile(profile)` with `addQuote`.',
    );
    mustContain(messages[0]?.content, title, 'Quote it under `title`.');
    must(tools, 'Pass on the rest of the request, tools included.');
  }),

  check('The next step sees an update', showing, async ({ server }) => {
    server.play(noteName, 'Noted.');
    await chatAs('ada');

    mustContain(
      sent(server, 2).messages[0]?.content,
      'Ada',
      'Read the profile at every call. The tool changed it after request 1.',
    );
  }),

  check("Nobody sees another user's profile", showing, async ({ server }) => {
    server.play(noteName, 'Noted.', 'Hello.');
    await chatAs('ada');
    await chatAs('bo');

    mustEqual(
      sent(server, 3).messages[0]?.content,
      'Be brief.',
      'This user has no profile, so their request should be unchanged.',
    );
  }),
];
