import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { environment } from './environment.ts';
import type { Contender, Sample, Scenario } from './scenario.ts';

export interface Row {
  contender: Contender;
  size: number;
  samples: Sample[];
}

/** Contenders take turns, so that a busy moment falls on all of them alike. */
export async function measure(
  scenario: Scenario,
  rounds: number,
  mockURL: string,
): Promise<Row[]> {
  const rows: Row[] = scenario.contenders
    .flatMap((contender) =>
      (contender.sizes ?? scenario.sizes).map((size) => ({
        contender,
        size,
        samples: [],
      })),
    )
    .sort((a, b) => a.size - b.size);

  if (scenario.warmUp) {
    for (const row of rows) await takeSample(row, mockURL);
  }

  for (let round = 0; round < rounds; round++) {
    for (const row of round % 2 === 0 ? rows : rows.toReversed()) {
      row.samples.push(await takeSample(row, mockURL));
    }
  }

  return rows;
}

async function takeSample(
  { contender, size }: Row,
  mockURL: string,
): Promise<Sample> {
  const folder = await mkdtemp(join(tmpdir(), 'agentlings-bench-'));

  try {
    const env = environment(mockURL, folder);
    return await contender.sample({ size, folder, env });
  } catch (cause) {
    throw new Error(`${contender.name} failed at size ${size}.`, { cause });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
