import { plainText } from './plain.ts';
import { configuredSecrets, maskSecrets } from './secrets.ts';

/** Changes a text as it arrives. Each call gives what is ready to print. */
export interface TextStream {
  write(piece: string): string;
  end(): string;
}

// An escape code that has not ended yet, or the first half of an emoji.
const unfinished =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are the point
  /(\x1b\][^\x07\x1b]{0,500}\x1b?|(\x1b[[(]?|\x9b)[\d;:?]{0,40}|[\ud800-\udbff])$/;

const mayBeUnsafe = /[^\P{Cc}\t\n]|\p{Cf}/u;

/**
 * `plainText` for a text that comes in pieces. No one piece need hold a whole
 * key or escape code, so an ending that could start one waits for the next.
 */
export function safeStream(): TextStream {
  const secrets = configuredSecrets();

  let raw = '';
  let clean = '';

  function write(piece: string): string {
    raw += piece;

    const ready = raw.slice(0, unfinished.exec(raw)?.index);
    raw = raw.slice(ready.length);
    clean += mayBeUnsafe.test(ready) ? plainText(ready) : ready;

    const shown = clean.slice(0, startOfPartialSecret(clean, secrets));
    clean = clean.slice(shown.length);

    return maskSecrets(shown, secrets);
  }

  return { write, end: () => plainText(clean + raw) };
}

function startOfPartialSecret(text: string, secrets: string[]): number {
  for (let at = 0; at < text.length; at++) {
    const secret = secrets.find((it) =>
      it.startsWith(text.slice(at, at + it.length)),
    );

    if (secret && at + secret.length > text.length) return at;
    if (secret) at += secret.length - 1;
  }

  return text.length;
}
