import { measure, type Row } from './measure.ts';
import type { Scenario } from './scenario.ts';
import { judge, type Verdict } from './verdict.ts';

/**
 * Judges a target again, on new rounds of only its contender and the best of
 * the others. Two can run many more rounds than a whole field.
 */
export async function duel(
  { target, own, best }: Verdict,
  scenario: Scenario,
  rounds: number,
  mockURL: string,
): Promise<Verdict> {
  const contenders = [own, best].map(({ contender, size }: Row) => ({
    ...contender,
    sizes: [size],
  }));
  const rows = await measure({ ...scenario, contenders }, rounds, mockURL);

  return judge({ ...target, against: [best.contender.name] }, rows);
}
