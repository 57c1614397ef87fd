import { readFileSync, statSync } from 'node:fs';
import { AgentError, codeOf, messageOf } from '../errors.ts';

// Drops a byte order mark, and throws rather than guess at other encodings.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Reads a file that a person may have edited. Undefined if there is none. */
export function readText(path: string): string | undefined {
  try {
    // An error takes ten times as long to make as this takes to ask.
    if (!statSync(path, { throwIfNoEntry: false })) return undefined;

    return utf8.decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;

    throw new AgentError(
      codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? `${path} is not UTF-8 text. Save it again as UTF-8.`
        : `Cannot read ${path}: ${messageOf(error)}`,
    );
  }
}
