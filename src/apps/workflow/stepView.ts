import { chalkStderr } from '../../text/colour.ts';
import { oneLine } from '../../text/plain.ts';
import { type Loader, showLoader } from '../../ui.ts';
import type { StepEvent } from '../../workflow/flow.ts';

export interface StepView {
  onStep(event: StepEvent): void;
  close(): void;
}

const marks = {
  running: chalkStderr.cyan('→'),
  retrying: chalkStderr.yellow('↻'),
  done: chalkStderr.green('✓'),
  remembered: chalkStderr.dim('✓'),
  paused: chalkStderr.yellow('?'),
  failed: chalkStderr.red('✗'),
};

/** Shows steps on stderr as they go: a line each, and a spinner below. */
export function openStepView(): StepView {
  const running = new Map<string, string>();
  let loader: Loader | undefined;

  function onStep({ path, name, status, error }: StepEvent): void {
    const label = name + (path.match(/\[\d+\]/g) ?? []).join('');

    if (status === 'running' || status === 'retrying') running.set(path, label);
    else running.delete(path);

    loader?.stop();

    // In a terminal, the spinner says what is running.
    if (status !== 'running' || !process.stderr.isTTY) {
      const why = status === 'retrying' ? `: ${oneLine(error ?? '')}` : '';
      console.error(`${marks[status]} ${label} ${status}${why}`);
    }

    const labels = [...running.values()].join(', ');
    loader = labels ? showLoader(labels) : undefined;
  }

  return { onStep, close: () => loader?.stop() };
}
