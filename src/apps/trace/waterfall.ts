import { chalk } from '../../text/colour.ts';
import { oneLine, plainText } from '../../text/plain.ts';
import { duration } from '../../text/table.ts';
import {
  inputKey,
  outputKey,
  type Part,
  saveSpanName,
  type TracedMessage,
} from '../../tracing/content.ts';
import type { SpanRow } from '../../tracing/spanTable.ts';

const nameWidth = 34;
const barWidth = 20;

/** What is drawn of one span or one message. */
interface Block {
  position: number;
  lines: string[];
}

/** One line for each span, under its parent, with a bar for when it ran. */
export function drawWaterfall(spans: SpanRow[], withContent: boolean): string {
  const start = spans[0]?.started ?? 0;
  const end = spans.reduce(
    (latest, span) => Math.max(latest, span.started + (span.ms ?? 0)),
    start + 1,
  );
  const cellAt = (time: number): number =>
    Math.max(0, ((time - start) / (end - start)) * barWidth);

  const children = Map.groupBy(spans, (span) => span.parentId);

  function drawChildren(parentId: string | null, indent: string): string[] {
    const blocks = (children.get(parentId) ?? []).flatMap((span) => {
      if (span.name === saveSpanName && !statusOf(span)) {
        return withContent ? messageBlocks(span, `${indent}  `) : [];
      }
      return { position: span.position, lines: draw(span, indent) };
    });

    return blocks
      .sort((a, b) => a.position - b.position)
      .flatMap(({ lines }) => lines);
  }

  function draw(span: SpanRow, indent: string): string[] {
    const from = Math.min(Math.floor(cellAt(span.started)), barWidth - 1);
    const to = cellAt(span.ms === null ? end : span.started + span.ms);
    const cells = Math.max(1, Math.round(to) - from);
    const bar = ' '.repeat(from) + (span.ms === null ? '░' : '█').repeat(cells);

    const name = oneLine(span.name, Math.max(12, nameWidth - indent.length));
    const line = [
      (indent + name).padEnd(nameWidth),
      chalk.cyan(bar.padEnd(barWidth)),
      timeOf(span).padStart(7),
      ` ${tokensOf(span)}${chalk.red(statusOf(span))}`,
    ];

    const inner = drawChildren(span.spanId, `${indent}  `);
    return [line.join(' ').trimEnd(), ...inner];
  }

  return drawChildren(null, '').join('\n');
}

export function timeOf({ ms }: SpanRow): string {
  return ms === null ? '-' : duration(ms);
}

/** How a span ended, or '' if all went well. */
export function statusOf({ ms, attributes }: SpanRow): string {
  const { 'error.type': error, 'agentlings.status': status } = attributes;

  if (ms === null) return 'unfinished';
  if (error) return oneLine(`failed: ${error}`);

  return status && status !== 'done' ? oneLine(String(status)) : '';
}

function tokensOf({ attributes }: SpanRow): string {
  const input = attributes['gen_ai.usage.input_tokens'];
  const output = attributes['gen_ai.usage.output_tokens'];

  return input === undefined ? '' : oneLine(`${input} in, ${output} out`);
}

function messageBlocks(span: SpanRow, indent: string): Block[] {
  const messages = [inputKey, outputKey].flatMap((key): TracedMessage[] =>
    JSON.parse(String(span.attributes[key] ?? '[]')),
  );

  // Every line is marked, so that no text can pass for a span.
  return messages.map(({ role, parts, position = span.position }) => ({
    position,
    lines: parts
      .flatMap((part) => plainText(describe(role, part)).split('\n'))
      .map((line) => chalk.dim(`${indent}│ ${line}`)),
  }));
}

function describe(role: string, part: Part): string {
  switch (part.type) {
    case 'text':
      return `[${role}] ${part.content}`;
    case 'tool_call':
      return `[call] ${part.name} ${part.arguments}`;
    case 'tool_call_response':
      return `[tool] ${part.response}`;
  }
}
