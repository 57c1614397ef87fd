import { compareRuns } from '#agent/evals/gate.ts';
import {
  judgeAnswer,
  rightArguments,
  rightTools,
} from '#agent/evals/scorers.ts';
import { runLLM } from '#agent/llm.ts';
import { askForJson } from '#agent/model/format.ts';
import {
  type Check,
  check,
  must,
  mustContain,
  mustEqual,
  mustThrow,
} from '../../course/check/check.ts';
import { sent } from '../../course/check/props.ts';
import { noCredit } from '../../course/practice/faults.ts';
import type { Call } from '../../src/evals/attempt.ts';
import type { Tallies } from '../../src/evals/summary.ts';
import type { LLM, LLMRequest } from '../../src/types.ts';

const inTools = 'evals/scorers.ts rightTools';
const inJudge = 'evals/scorers.ts judgeAnswer';
const inGate = 'evals/gate.ts compareRuns';

const call = (tool: string, args: object = {}): Call => ({ tool, args });
const [oslo, lima] = [
  call('weather', { city: 'Oslo' }),
  call('weather', { city: 'Lima' }),
];

const task = {
  rubric: 'It is polite.',
  input: 'Where is my parcel?',
  attempt: { calls: [call('track_parcel', { id: 'P7' })], answer: 'Go away.' },
};

/** From `{ id: [passed, scored] }`. */
function tallies(cases: Record<string, [number, number]>): Tallies {
  return new Map(
    Object.entries(cases).map(([id, [passed, scored]]) => [
      id,
      { passed, scored },
    ]),
  );
}

/** The words of a system message that neither the task nor the schema put there. */
function ownWords({ messages, format }: LLMRequest): string[] {
  const wordsOf = (text: string): string[] =>
    text.toLowerCase().match(/\p{L}+/gu) ?? [];

  const system = messages[0]?.content ?? '';
  const written = format ? system.replace(askForJson(format), '') : system;
  const data = wordsOf(JSON.stringify(task));

  return wordsOf(written).filter((word) => !data.includes(word));
}

export const checks: Check[] = [
  check('The right tools, and no others', inTools, () => {
    const cases: [string[], string[], boolean, string][] = [
      [['a'], ['a'], true, 'This is the right tool.'],
      [['a'], ['b'], false, 'This is the wrong tool.'],
      [['a'], [], false, 'A call is missing.'],
      [['a'], ['a', 'b'], false, 'A model that calls every tool must fail.'],
      [['b', 'a', 'c'], ['c', 'b', 'a'], true, 'Order does not matter.'],
      [['a', 'a', 'b'], ['a', 'b', 'b'], false, 'Count each tool.'],
      [[], [], true, 'Calling nothing can be right.'],
      [[], ['a'], false, 'No tool was needed.'],
    ];

    for (const [expected, called, pass, why] of cases) {
      const calls = called.map((name) => call(name));

      mustEqual(
        rightTools(expected, calls)?.pass,
        pass,
        `Expected [${expected}], called [${called}]. ${why}`,
      );
    }

    const { reason } = rightTools(['get_time'], [call('read_note')]);
    mustContain(reason, 'get_time', 'The reason names what was expected.');
    mustContain(reason, 'read_note', 'The reason names what was called.');
  }),

  check('The lists are left as they were', inTools, () => {
    const expected = ['b', 'c', 'a'];
    const calls = [call('c'), call('a'), call('b')];
    rightTools(expected, calls);

    mustEqual(
      { expected, called: calls.map(({ tool }) => tool) },
      { expected: ['b', 'c', 'a'], called: ['c', 'a', 'b'] },
      "The caller's list was changed, and the judge needs the calls in the order they were made. `sort` and `splice` work in place: use `toSorted`, or a copy.",
    );
  }),

  check('The right arguments', 'evals/scorers.ts rightArguments', () => {
    const loose = call('weather', { city: 'oslo ', days: 2 });

    const cases: [Call[], Call[], boolean, string][] = [
      [[oslo], [oslo], true, 'These are the same.'],
      [[oslo], [lima], false, 'The city is wrong.'],
      [[oslo], [], false, 'There was no call.'],
      [[oslo], [{ ...oslo, tool: 'time' }], false, 'The tool must match too.'],
      [[oslo], [loose], true, 'Use `matches`, with the expected value first.'],
      [[oslo, lima], [lima, oslo], true, 'Calls may come either way round.'],
      [[oslo, lima], [oslo, oslo], false, 'Look for every expected call.'],
    ];

    for (const [expected, calls, pass, why] of cases) {
      mustEqual(
        rightArguments(expected, calls)?.pass,
        pass,
        `${why} The calls were ${JSON.stringify(calls)}.`,
      );
    }

    const { reason } = rightArguments([oslo], [lima]);
    mustContain(reason, 'Oslo', 'The reason shows what was expected.');
    mustContain(reason, 'Lima', 'The reason shows what was sent.');
  }),

  check('The judge reasons, then decides', inJudge, async ({ server }) => {
    const llm: LLM = (request) => runLLM({ ...request, model: 'openai/wise' });

    for (const pass of [false, true]) {
      const verdict = { reason: 'It is curt.', pass };
      server.play(JSON.stringify(verdict));

      mustEqual(await judgeAnswer(task, llm), verdict, 'Return the verdict.');
    }

    const { model, messages, response_format: format } = sent(server, 1);
    mustEqual(model, 'wise', 'Ask the `llm` that you were given.');

    const shown = JSON.stringify(messages);
    mustContain(shown, 'It is polite.', 'The judge needs the rubric.');
    mustContain(shown, 'Where is my parcel?', 'The judge needs the question.');
    mustContain(shown, 'Go away.', 'The judge needs the answer.');
    mustContain(shown, 'track_parcel', 'The judge needs the calls.');
    mustContain(shown, 'P7', "The judge needs the calls' arguments.");

    mustEqual(
      Object.keys(format?.json_schema?.schema?.properties ?? {}),
      ['reason', 'pass'],
      'A model writes from left to right, so put the reason first.',
    );
  }),

  check('The judge is told its job', inJudge, async ({ server }) => {
    server.play('{"reason":"It is curt.","pass":false}');
    const told: string[] = [];

    await judgeAnswer(task, (request) => {
      told.push(...ownWords(request));
      return runLLM(request);
    });

    must(
      told.length > 0,
      'The model is given no job, and may just answer the question. In `system`, tell it that it is a judge, who goes by the rubric alone.',
    );
  }),

  check("A judge's error is not a verdict", inJudge, async ({ server }) => {
    server.play(noCredit);

    await mustThrow(
      () => judgeAnswer(task, runLLM),
      'The judge could not be asked. Let that error out, to be counted apart.',
    );
  }),

  check('A gain does not hide a loss', inGate, () => {
    mustEqual(
      compareRuns(
        tallies({ lost: [1, 1], won: [0, 1], good: [1, 1], bad: [0, 1] }),
        tallies({ lost: [0, 1], won: [1, 1], good: [1, 1], bad: [0, 1] }),
      ),
      { regressed: ['lost'], unchecked: [] },
      'Name the cases that passed before and do not now.',
    );
  }),

  check('A case passes if over half of its trials do', inGate, () => {
    mustEqual(
      compareRuns(
        tallies({ wobbled: [5, 5], halved: [3, 4], shaky: [1, 2] }),
        tallies({ wobbled: [2, 3], halved: [2, 4], shaky: [0, 2] }),
      ).regressed,
      ['halved'],
      '2 of 3 is a pass. Exactly half is not, before or now.',
    );
  }),

  check('A case with no score is unchecked', inGate, () => {
    mustEqual(
      compareRuns(
        tallies({ gone: [1, 1], bad: [0, 1] }),
        tallies({ added: [0, 1] }),
      ),
      { regressed: [], unchecked: ['gone'] },
      'An outage must not open the gate. List what passed before and has no tally now.',
    );
  }),
];
