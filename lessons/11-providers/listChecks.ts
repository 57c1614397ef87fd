import { llmFor } from '#agent/llmFor.ts';
import {
  type Check,
  check,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { fakeTool } from '../../course/check/props.ts';
import { noCredit, rateLimited } from '../../course/practice/faults.ts';
import { failing, fault, hello, mustAnswer, noWait } from './rig.ts';

const naming = 'llmFor.ts llmFor';

export const listChecks: Check[] = [
  check('Each model of a list is tried in turn', naming, async ({ server }) => {
    server.play(noCredit, noCredit, rateLimited(0), 'Hi');
    const notices: string[] = [];

    await mustAnswer(
      llmFor('openai/one, openai/two,openai/three,', {
        onNotice: (text) => notices.push(text),
        wait: noWait,
      }),
      'Each model needs its retries, and the rest of the list behind it.',
    );

    mustEqual(
      server.requests.map(({ body }) => body.model),
      ['one', 'two', 'three', 'three'],
      'Set `model` on each request, to a name with no spaces round it.',
    );
    mustEqual(notices.length, 3, 'Two switches and a wait make three notices.');
    mustContain(notices[0], 'openai/two', 'Say which model is asked next.');
    mustContain(
      notices[0],
      'no credit',
      "Say why, with the error's `summary`.",
    );
  }),

  check(
    'Each attempt goes through the given call',
    naming,
    async ({ server }) => {
      const llm = failing(fault('credit'));
      await llmFor('openai/one,openai/two', { llm })(hello);

      mustEqual(
        llm.asked.map(({ model }) => model),
        ['openai/one', 'openai/two'],
        'Make every attempt through `options.llm`, if there is one.',
      );

      // On chat completions this model refuses tools, with a 400.
      server.always('Hi');
      const request = { ...hello, tools: [fakeTool('look')] };
      await mustAnswer(
        llmFor('openai/gpt-6-sol'),
        'Otherwise use `callModel`.',
        request,
      );
    },
  ),

  check('A wrong name is refused at once', naming, async () => {
    await mustThrow(
      () => llmFor('practice, ollama/'),
      'The second name has no model. Check every name with `findTarget`.',
    );
  }),
];
