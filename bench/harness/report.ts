import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import type { Row } from './measure.ts';
import { benchRoot } from './node.ts';
import type { Contender, Scenario } from './scenario.ts';
import { median, type Verdict } from './verdict.ts';

/** One scenario's results, as Markdown. */
export function report(
  scenario: Scenario,
  rows: Row[],
  verdicts: Verdict[],
): string {
  const rounds = rows[0]?.samples.length;

  return [
    scenario.title,
    figures(scenario, rows),
    ...(verdicts.length > 0 ? [targets(scenario, verdicts)] : []),
    `Rounds: ${rounds}. ${machine()}`,
  ].join('\n\n');
}

function figures({ sizeUnit, unit }: Scenario, rows: Row[]): string {
  const lines = rows.map((row) => {
    const times = row.samples.map((sample) => sample.time);
    const range = [Math.min(...times), Math.max(...times)];

    return [
      row.size.toLocaleString('en'),
      label(row.contender),
      figure(median(row, 'time')),
      range.map(figure).join(' to '),
      figure(median(row, 'megabytes')),
    ];
  });

  return table([sizeUnit, 'contender', unit, 'range', 'peak MB'], lines);
}

function targets({ sizeUnit }: Scenario, verdicts: Verdict[]): string {
  const at = (size: number): string =>
    `${size.toLocaleString('en')} ${sizeUnit}`;

  const lines = verdicts.map(({ target, best, ratio, interval, met }) => [
    target.measure === 'time' ? 'time' : 'memory',
    `${target.of}, ${at(target.size)}`,
    best.contender.name + (target.againstSize ? `, ${at(best.size)}` : ''),
    `${ratio.toFixed(2)}x`,
    `${target.atMost}x`,
    met ? 'met' : '**MISSED**',
    `${best.samples.length}`,
    interval?.map((end) => end.toFixed(2)).join(' to ') ?? '',
  ]);
  const head = ['target', 'of', 'against', 'ratio', 'limit', 'result'];

  return table([...head, 'rounds', '95% interval'], lines);
}

function table(head: string[], lines: string[][]): string {
  return [head, head.map(() => '---'), ...lines]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function figure(value: number): string {
  if (Number.isNaN(value)) return '';

  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function label(contender: Contender): string {
  if (!contender.package) return contender.name;

  const folder = join(benchRoot, 'node_modules', contender.package);
  const manifest = readFileSync(join(folder, 'package.json'), 'utf8');

  return `${contender.name} (${JSON.parse(manifest).version})`;
}

function machine(): string {
  const cores = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;

  return `Node ${process.versions.node}, ${type()}, ${cores}, ${memory}.`;
}
