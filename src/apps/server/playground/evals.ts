import { Hono } from 'hono';
import * as z from 'zod';
import { messageOf } from '../../../errors.ts';
import { plainText } from '../../../text/plain.ts';
import { maskData } from '../../../text/secrets.ts';
import { checked, readBody, refuse } from '../requests.ts';

/** `data` is what `npm run eval -- --json` prints. */
export type EvalState =
  | { status: 'none' | 'running' }
  | { status: 'done'; data: unknown }
  | { status: 'failed'; reason: string };

const request = z.strictObject({ models: z.string().max(200).array().max(8) });

/** Runs the assistant's cases, and keeps the latest results in memory. */
export function evalRoutes(): Hono {
  let state: EvalState = { status: 'none' };

  async function run(models: string[]): Promise<EvalState> {
    try {
      const { evaluate } = await import('../../eval/command.ts');
      const { readEvalFlags } = await import('../../eval/flags.ts');

      const flags = readEvalFlags(models.map((name) => `--model=${name}`));
      return {
        status: 'done',
        data: maskData((await evaluate(flags)).data),
      };
    } catch (error) {
      return { status: 'failed', reason: plainText(messageOf(error)) };
    }
  }

  return new Hono()
    .get('/', (c) => c.json(state))
    .post('/', async (c) => {
      const { models } = await checked(request, await readBody(c));

      // A second click must not pay for the same run twice.
      if (state.status === 'running') refuse(409, 'An eval is under way.');

      state = { status: 'running' };
      void run(models).then((ended) => {
        state = ended;
      });
      return c.json(state, 202);
    });
}
