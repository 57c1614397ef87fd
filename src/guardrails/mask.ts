import type { Filter, OutputProcessor } from './filter.ts';

/** Replaces each secret with `[secret]`, however the text is cut up. */
export function masking(secrets: string[]): OutputProcessor {
  const longestFirst = secrets
    .filter((secret) => secret !== '')
    .sort((a, b) => b.length - a.length);

  return () => maskFilter(longestFirst);
}

/**
 * Masks one stream. It holds back only an ending that could still grow into
 * a secret. The secrets come longest first, and none is empty.
 */
export function maskFilter(secrets: string[]): Filter {
  const initials = new Set(secrets.map((secret) => secret[0]));
  let held = '';

  function scan(text: string, isLast: boolean): string {
    let safe = '';
    let from = 0;
    let at = 0;

    while (at < text.length) {
      const secret = initials.has(text[at]) && secretAt(text.slice(at), isLast);
      if (!secret) {
        at++;
        continue;
      }

      // It runs off the end, so only the next piece can tell.
      if (at + secret.length > text.length) break;

      safe += `${text.slice(from, at)}[secret]`;
      at += secret.length;
      from = at;
    }

    held = text.slice(at);
    return safe + text.slice(from, at);
  }

  // The secret that `rest` starts with, or still could if more is to come.
  function secretAt(rest: string, isLast: boolean): string | undefined {
    return secrets.find(
      (secret) =>
        rest.startsWith(secret) || (!isLast && secret.startsWith(rest)),
    );
  }

  return {
    write: (piece) => scan(held + piece, false),
    end: () => scan(held, true),
  };
}
