import { showLoader } from '../../ui.ts';

const width = 24;

/** Shows a bar while `work` runs. The work calls `tick` for each part done. */
export async function withProgress<T>(
  label: string,
  total: number,
  work: (tick: () => void) => Promise<T>,
): Promise<T> {
  let done = 0;

  function bar(): string {
    const filled = '█'.repeat(Math.floor((done / total) * width));
    return `${filled.padEnd(width, '░')} ${done}/${total} ${label}`;
  }

  const loader = showLoader(bar());
  try {
    return await work(() => {
      done++;
      loader.update(bar());
    });
  } finally {
    loader.stop();
  }
}
