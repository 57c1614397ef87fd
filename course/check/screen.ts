import { clearLine, cursorTo, moveCursor } from 'node:readline';
import { replace } from './replace.ts';

export interface Screen {
  stdout: string;
  stderr: string;
}

/** Gives what `work` prints, as if to a pipe or as if to a terminal. */
export async function capture(
  into: 'pipe' | 'terminal',
  work: (screen: Screen) => unknown,
): Promise<Screen> {
  const screen: Screen = { stdout: '', stderr: '' };

  const restores = (['stdout', 'stderr'] as const).map((name) => {
    const stream = process[name];

    return replace(stream, {
      isTTY: into === 'terminal',
      columns: 80,
      cursorTo: (x: number) => cursorTo(stream, x),
      moveCursor: (x: number, y: number) => moveCursor(stream, x, y),
      clearLine: () => clearLine(stream, 0),
      write(text: unknown): boolean {
        screen[name] += String(text);
        return true;
      },
    });
  });

  try {
    await work(screen);
    return screen;
  } finally {
    for (const restore of restores) restore();
  }
}
