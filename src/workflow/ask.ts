import type * as z from 'zod';
import { type Question, readAnswer } from './answer.ts';
import type { Flow } from './flow.ts';
import { answerTo } from './replay.ts';
import { step } from './step.ts';
import { jsonSchemaOf } from './values.ts';

export interface AskSpec<
  In extends z.ZodType,
  Answer extends z.ZodType,
  Name extends string,
> {
  name: Name;
  input: In;
  /** What the person must give. It is the step's output. */
  answer: Answer;
  question(input: z.output<In>): string;
  /** Says what is wrong with an answer that fits the schema, if anything. */
  check?(answer: z.output<Answer>, input: z.output<In>): string | undefined;
}

/** A step that a person does. The run is suspended until they have. */
export function ask<
  In extends z.ZodType,
  Answer extends z.ZodType,
  const Name extends string,
>(spec: AskSpec<In, Answer, Name>): Flow<z.input<In>, z.output<Answer>, Name> {
  const { name, answer } = spec;

  function questionAbout(input: z.output<In>, id: string): Question {
    return {
      id,
      read: (given) =>
        readAnswer(given, answer, (value) => spec.check?.(value, input)),

      pending(problem) {
        const text = [problem, spec.question(input)].filter(Boolean).join('\n');
        const schema = jsonSchemaOf(answer);

        return { id, tool: name, args: {}, question: { text, schema } };
      },
    };
  }

  const asking = step({
    name,
    input: spec.input,
    output: answer,
    async run(input, { ticket, decisions = {} }) {
      const given = await answerTo(questionAbout(input, ticket), decisions);

      return given as z.input<Answer>;
    },
  });

  return { ...asking, kind: 'ask' };
}
