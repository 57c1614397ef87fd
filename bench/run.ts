import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { chart } from './harness/chart.ts';
import { duel } from './harness/duel.ts';
import { measure } from './harness/measure.ts';
import { benchRoot, projectRoot } from './harness/node.ts';
import { publish } from './harness/publish.ts';
import { report } from './harness/report.ts';
import type { Scenario } from './harness/scenario.ts';
import { judge, type Verdict } from './harness/verdict.ts';
import { startMock } from './mock/start.ts';

const page = join(projectRoot, 'docs', 'speed.md');

const known = (await readdir(join(benchRoot, 'scenarios')))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

const usage = `Usage: npm run bench -- [NAME...] [--rounds N] [--write]

  NAME        ${known.join(', ')} (default: all)
  --rounds N  samples for each median, and no duels
  --write     put the results in docs/speed.md`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${usage}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        rounds: { type: 'string' },
        write: { type: 'boolean' },
        help: { type: 'boolean' },
      },
    });
  } catch (error) {
    refuse((error as Error).message);
  }
}

const { values, positionals } = readArguments();

if (values.help) {
  console.log(usage);
  process.exit(0);
}

if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds)) {
  refuse('--rounds takes a whole number, 1 or more.');
}

for (const name of positionals) {
  if (!known.includes(name)) refuse(`There is no scenario called ${name}.`);
}

const mock = await startMock();

for (const name of positionals.length > 0 ? positionals : known) {
  const scenario: Scenario = (await import(`./scenarios/${name}.ts`)).default;
  console.log(`### ${name}\n`);

  const rounds = Number(values.rounds ?? scenario.rounds);
  const rows = await measure(scenario, rounds, mock.url);

  const verdicts: Verdict[] = [];
  for (const target of scenario.targets) {
    const verdict = judge(target, rows);
    const more = values.rounds ? undefined : target.duelRounds;

    verdicts.push(
      more ? await duel(verdict, scenario, more, mock.url) : verdict,
    );
  }
  if (verdicts.some(({ met }) => !met)) process.exitCode = 1;

  const text = report(scenario, rows, verdicts);
  console.log(`${text}\n`);

  if (values.write) {
    const published = publish(await readFile(page, 'utf8'), name, text);

    await writeFile(page, published);
    await writeFile(page.replace(/md$/, 'svg'), chart(published));
  }
}

mock.stop();
