import { expect, onTestFinished, test, vi } from 'vitest';
import { checkThreadName } from '../../src/apps/flags.ts';
import { askDecisions } from '../../src/apps/terminal/decide.ts';

test('a thread cannot be named after a key', () => {
  vi.stubEnv('SOME_API_KEY', 'sk-Made0Up0For0This');

  expect(() => checkThreadName('my sk-Made0Up0For0This')).toThrow('your keys');
});

test('an empty line declines a question, and the prompt says so', async () => {
  const print = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => print.mockRestore());

  const pending = ['a', 'b'].map((id) => ({
    id,
    tool: 'pick',
    args: {},
    question: { text: 'Which?' },
  }));
  const ask = vi.fn().mockResolvedValueOnce(' ').mockResolvedValueOnce('0');

  expect(await askDecisions(pending, ask)).toEqual({
    a: false,
    b: { answer: '0' },
  });
  expect(ask).toHaveBeenCalledWith(expect.stringContaining('empty line'));
});
