import type { Run, SpanRow } from '../../../../tracing/spanTable.ts';
import { api } from './api.ts';
import {
  badge,
  bar,
  type Child,
  duration,
  el,
  json,
  link,
  menu,
  timeOf,
} from './dom.ts';

export async function tracesView([chosen]: string[]): Promise<HTMLElement[]> {
  const traces = await api<Run[]>('traces');
  const id = chosen ?? traces[0]?.traceId;
  if (!id) return [el('p.empty', 'No traces yet. Each run leaves one.')];

  const spans = await api<SpanRow[]>(`traces/${encodeURIComponent(id)}`);

  const links = traces.map(({ traceId, name, started, ms, attributes }) =>
    link(
      ['traces', traceId],
      String(attributes['gen_ai.conversation.id'] ?? name),
      el('small', `${timeOf(started)} · ${duration(ms)}`),
    ),
  );

  return [
    el('aside', el('h2', 'Traces'), menu('Traces', links, ['traces', id])),
    el(
      'section.wide',
      el('h2', spans[0]?.name),
      el('p.empty', 'Open a span to see its attributes.'),
      el('div', ...waterfall(spans)),
    ),
  ];
}

/** One row for each span, under its parent, with a bar for when it ran. */
function waterfall(spans: SpanRow[]): HTMLElement[] {
  const start = spans[0]?.started ?? 0;
  const end = spans.reduce(
    (latest, span) => Math.max(latest, span.started + (span.ms ?? 0)),
    start + 1,
  );
  const at = (time: number): number => (time - start) / (end - start);

  const children = Map.groupBy(spans, (span) => span.parentId);

  function draw(span: SpanRow, depth: number): HTMLElement[] {
    const { started, ms, spanId } = span;

    const name = el('code', span.name);
    name.style.paddingLeft = `${depth}rem`;

    const summary = el(
      'summary',
      name,
      bar(at(started), ms === null ? 1 : at(started + ms)),
      el('span', duration(ms)),
      el('small', noteOn(span)),
    );

    return [
      el('details.span', summary, json(span.attributes)),
      ...(children.get(spanId) ?? []).flatMap((it) => draw(it, depth + 1)),
    ];
  }

  return (children.get(null) ?? []).flatMap((root) => draw(root, 0));
}

function noteOn({ ms, attributes }: SpanRow): Child {
  const { 'error.type': error, 'agentlings.status': status } = attributes;
  const input = attributes['gen_ai.usage.input_tokens'];
  const output = attributes['gen_ai.usage.output_tokens'];

  if (ms === null) return badge('running', 'unfinished');
  if (error) return badge('failed', `failed: ${error}`);
  if (status) return badge(String(status));

  return input !== undefined && `${input} in, ${output} out`;
}
