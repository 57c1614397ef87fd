import { UsageError } from '../errors.ts';

/** The number after `--port`. 0 stands for any port that is free. */
export function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);

  throw new UsageError('--port must be a number from 0 to 65535.');
}
