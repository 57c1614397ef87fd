import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readProfile } from '../../src/context/profile.ts';
import { workingMemoryTool } from '../../src/context/workingMemory.ts';
import { runTool } from '../../src/toolRunner.ts';
import { ada, bob, stores } from '../store/home.ts';
import { say, setScene } from './scene.ts';

async function update(args: object, tool = workingMemoryTool('ada')) {
  const json = JSON.stringify({ add: null, remove: null, ...args });
  const called = { name: tool.name, arguments: json };
  const call = { id: 'a', type: 'function' as const, function: called };

  return (await runTool(call, [tool])).content;
}

describe.each(stores)('on %s', (db) => {
  test('every thread of a user sees their profile, and nobody else does', async () => {
    setScene(db);
    const options = { model: 'off' };
    await say('My name is Ada and I prefer tea. I enjoy chess.', options);

    const thread = { ...ada, name: 'other' };
    const own = await say('What is my name?', { ...options, thread });
    expect(own.text).toBe('Your name is Ada.');
    expect(own.system).toContain('> preferences: tea\n> interests: chess');

    const other = await say('What is my name?', { thread: bob });
    expect(other.system).toBe('Be brief.');
  });

  test('updates made at the same moment are all kept', async () => {
    setScene(db);
    const hobbies = ['chess', 'go', 'rowing', 'tea'];
    await Promise.all(
      hobbies.map((add) => update({ field: 'interests', add })),
    );

    expect((await readProfile('ada')).interests?.sort()).toEqual(hobbies);
  });
});

test('an entry goes only when it is named, or is the old name', async () => {
  setScene();
  await update({ field: 'name', add: 'Ada' });
  await update({ field: 'name', add: 'Countess' });
  await update({ field: 'name', add: '', remove: ' ' });
  await update({ field: 'interests', add: 'chess' });
  await update({ field: 'interests', add: 'go' });
  await update({ field: 'interests', add: 'go' });
  await update({ field: 'interests', add: 'maths', remove: 'chess' });

  expect(await readProfile('ada')).toEqual({
    name: ['Countess'],
    interests: ['go', 'maths'],
  });
});

test('a bad update tells the model why, and changes nothing', async () => {
  setScene();
  await update({ field: 'interests', add: 'chess' });
  const field = 'interests';

  expect(await update({ field, remove: 'go' })).toContain('holds ["chess"]');
  expect(await update({ field, add: 'x'.repeat(2000) })).toContain('is full');
  expect(await update({ field: 'age', add: '36' })).toContain('Wrong arg');
  expect(await readProfile('ada')).toEqual({ interests: ['chess'] });
});

test('a template of your own gives the tool its fields', async () => {
  setScene();
  const tool = workingMemoryTool('ada', { diet: { about: 'what they eat' } });

  expect(await update({ field: 'diet', add: 'vegan' }, tool)).toBe('Saved.');
  expect(JSON.stringify(tool.definition)).toContain('diet: what they eat');
});

test('a profile typed into db.json is read, or its fault is named', async () => {
  const path = join(setScene(), 'db.json');
  const write = (value: unknown) => {
    const records = [{ user: 'ada', key: 'working memory', value }];
    writeFileSync(path, JSON.stringify({ messages: [], records }));
  };

  write({ name: 'Ada', age: 36, interests: null });
  expect((await say('Thanks')).system).toMatch(/> name: Ada\n> age: 36$/);

  write('Ada');
  await expect(say('Thanks')).rejects.toThrow('must look like');
});
