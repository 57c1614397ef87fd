import { instructions, summarise } from '#agent/context/summarise.ts';
import { ModelError } from '#agent/model/errors.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { assistant, fakeTool, user } from '../../course/check/props.ts';
import { spy } from './rig.ts';

const summing = 'context/summarise.ts summarise';

export const summaryChecks: Check[] = [
  check('A summary builds on the one before', summing, async () => {
    const { llm, requests } = spy();
    const fresh = [user('I moved to Oslo.'), assistant('How is it?')];
    const turn = { messages: [user('Not yet saved')] };

    const text = await summarise('Her name is Ada.', fresh, llm, turn);
    const [first, material] = requests[0]?.messages ?? [];

    mustEqual(first?.role, 'system', 'Send the instructions first.');
    mustContain(
      first?.content,
      instructions,
      'The system message is `instructions`.',
    );
    mustContain(
      material?.content,
      'Her name is Ada.',
      'Send the summary so far, or each new summary forgets all before it.',
    );
    for (const line of ['user: I moved to Oslo.', 'assistant: How is it?']) {
      mustContain(material?.content, line, 'Send each message as `lineOf` it.');
    }
    must(
      !JSON.stringify(requests).includes('Not yet saved'),
      'Summarise `messages`, and not the messages of `request`.',
    );
    mustEqual(text, 'Gist', 'Return the text of the reply.');
  }),

  check('A summary is made out of sight', summing, async () => {
    const { llm, requests } = spy();
    const { signal } = new AbortController();
    const shared = { model: 'practice', context: { topic: 'maths' }, signal };
    const tools = [fakeTool('get_time')];

    await summarise('', [user('Hi')], llm, {
      ...shared,
      messages: [],
      tools,
      onText: () => {},
    });
    const [seen] = requests;

    must(
      !seen?.onText && !seen?.tools?.length,
      'Leave out `onText` and `tools`, or the summary is shown as the answer.',
    );
    must(
      seen?.signal === signal && seen.context && seen.model,
      "Pass on the request's `model`, `context` and `signal`.",
    );
  }),

  check('A refusal is not taken for a summary', summing, async () => {
    for (const reply of [{ refusal: 'Gist' }, { content: null }]) {
      const error = await mustThrow(
        () => summarise('Old', [user('Hi')], spy(reply).llm, { messages: [] }),
        'Throw if the reply is a refusal or has no text. It would replace the summary.',
      );
      must(
        error instanceof ModelError && error.kind === 'reply',
        "Throw a `ModelError` of kind 'reply'.",
        { seen: String(error) },
      );
    }
  }),
];
