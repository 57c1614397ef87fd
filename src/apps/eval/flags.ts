import { parseArgs } from 'node:util';
import { UsageError } from '../../errors.ts';

export const help = `Scores models on a data set. No real tool is run.

  npm run eval                the assistant's own cases
  npm run eval -- FILE        your cases, as JSON Lines
  npm run eval -- wording     how a tool's name and description sway a model
  npm run eval -- connect4    two models play, and each move is scored

  --model NAME       test this model; give it again to compare several
  --repeats N        try everything N times (1); in connect4, N games (2)
  --concurrency N    trials at once (4)
  --json             print the results as one JSON object

For a data set:
  --judge NAME       the model that judges; by default, the configured one
  --save FILE        keep this run as a baseline
  --baseline FILE    exit 1 if a case that passed there does not pass now`;

export interface EvalFlags {
  /** A file, or an experiment's name. */
  what?: string;
  model?: string[];
  repeats?: number;
  concurrency: number;
  json?: boolean;
  judge?: string;
  save?: string;
  baseline?: string;
  help?: boolean;
}

export function readEvalFlags(args: string[]): EvalFlags {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      model: { type: 'string', multiple: true },
      repeats: { type: 'string' },
      concurrency: { type: 'string' },
      json: { type: 'boolean' },
      judge: { type: 'string' },
      save: { type: 'string' },
      baseline: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { model, judge, save, baseline } = values;
  const [what, extra] = positionals;

  if (extra !== undefined) throw new UsageError('Give one data set at a time.');

  if ([what, judge, save, baseline, ...(model ?? [])].includes('')) {
    throw new UsageError('The name of a file or a model is empty.');
  }
  // A fallback would be scored under the first model's name.
  if (model?.some((name) => name.includes(','))) {
    throw new UsageError('Give each model a --model of its own.');
  }
  if (save && model && model.length > 1) {
    throw new UsageError('A baseline is of one model. Give one --model.');
  }
  if (/^(wording|connect4)$/.test(what ?? '') && (judge ?? save ?? baseline)) {
    throw new UsageError('--judge, --save and --baseline need a data set.');
  }

  return {
    ...values,
    what,
    repeats: countOf('repeats', values.repeats),
    concurrency: countOf('concurrency', values.concurrency) ?? 4,
  };
}

function countOf(name: string, text?: string): number | undefined {
  if (text === undefined) return undefined;

  if (!/^([1-9]\d?|100)$/.test(text)) {
    throw new UsageError(`--${name} must be a whole number from 1 to 100.`);
  }
  return Number(text);
}
