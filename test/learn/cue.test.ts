import { expect, test } from 'vitest';
import { gist } from '../../course/tape/cue.ts';

test('a recorded message is found however its accents were typed', () => {
  expect(gist('Who is Zoe\u0308?')).toBe(gist('who is zo\u00eb'));
  expect(gist('Who is Zoe?')).not.toBe(gist('who is zo\u00eb'));
});
