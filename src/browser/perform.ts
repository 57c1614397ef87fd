import { AgentError } from '../errors.ts';
import type { Action, Browsing, Control, Snapshot } from './page.ts';

/** The one control that an action means. Undefined if it is gone or in doubt. */
export function findControl(
  action: Action,
  snapshot: Snapshot,
): Control | undefined {
  const [control, twin] = snapshot.controls.filter(
    ({ label }) => label === action.element,
  );
  if (twin) return undefined;

  const lacksOption =
    action.method === 'select' && !control?.options?.includes(action.text);

  return lacksOption ? undefined : control;
}

/** Does just this action, or throws and does nothing. No model is asked. */
export async function perform(
  action: Action,
  snapshot: Snapshot,
  { page, signal }: Pick<Browsing, 'page' | 'signal'>,
): Promise<void> {
  const control = findControl(action, snapshot);

  if (!control) {
    throw new AgentError(
      `Nothing was done. To ${action.method} ${action.element}, the page ` +
        'must have just one that fits, and it does not. Look at it again.',
    );
  }

  signal?.throwIfAborted();
  await page.use(control, action);
}
