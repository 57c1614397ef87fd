import { must, show } from '../../course/check/check.ts';
import { type FakeTool, fakeTool } from '../../course/check/props.ts';
import type { AgentResult, Pending } from '../../src/types.ts';

export const userMessage = 'Book it.';
export const bookOslo = { name: 'book', args: { city: 'Oslo' } };

export const booking = (): FakeTool =>
  fakeTool('book', () => 'Booked.', { needsApproval: true });

export function pendingOf(outcome: AgentResult): Pending[] {
  must(
    outcome?.status === 'paused',
    'A call needs approval and nobody has decided, so the run should pause.',
    { seen: show(outcome), expected: "{ status: 'paused', pending }" },
  );

  return outcome.pending;
}

export const idOf = (outcome: AgentResult): string =>
  pendingOf(outcome)[0]?.id ?? '';
