import { setFlagsFromString } from 'node:v8';

/**
 * For a program that stays busy. Left alone, V8 may let its heap grow to four
 * times what is in use before it collects garbage. This makes it twice, and
 * puts no cap on what may be in use.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=100');

  // The launcher saves compiled code at exit, and V8 takes it back only under
  // the flags that it was saved with. 0 is the default.
  process.prependOnceListener('exit', () =>
    setFlagsFromString('--heap-growing-percent=0'),
  );
}
