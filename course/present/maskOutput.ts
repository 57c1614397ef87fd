// Loaded ahead of a solution that runs in front of an audience. The terminal
// masks keys by itself, but the first lesson prints with a bare console.log.
import { maskSecrets } from '../../src/text/secrets.ts';

for (const stream of [process.stdout, process.stderr]) {
  const { write } = stream;

  stream.write = (chunk: unknown, ...rest: unknown[]): boolean => {
    const masked = typeof chunk === 'string' ? maskSecrets(chunk) : chunk;

    return Reflect.apply(write, stream, [masked, ...rest]);
  };
}
