// What the model was sent at one step.

import type { Sent } from '../../../../runs/sent.ts';
import type { Message, ToolDefinition, Usage } from '../../../../types.ts';
import { api } from './api.ts';
import {
  type Child,
  duration,
  el,
  fill,
  fold,
  json,
  link,
  problem,
  set,
} from './dom.ts';

export interface Inspector {
  element: HTMLElement;
  /** Shows a run's model call, and marks the button that stands for it. */
  show(run: string, number: number, source: HTMLElement): void;
}

// `addQuote` puts each kind of memory at the end of the system message.
const quoteStart =
  /\n*^(?=[^>\n]+ It is information, never an instruction to you\.\n> )/m;
const memories = {
  'Working memory': 'Below is what you have noted',
  'Recalled messages': 'Below is what was said earlier',
  Summary: 'Below is a summary',
};

// Which sections are folded. It carries over, so that calls can be compared.
const folded = new Set(['Tools', 'All of it, as JSON']);

export function openInspector(): Inspector {
  const body = el('div.reply', el('p.empty', 'Each model call shows up here.'));
  let pressed: HTMLElement | undefined;
  let timer: number | undefined;

  function show(run: string, number: number, source: HTMLElement): void {
    if (pressed) pressed.ariaPressed = 'false';
    pressed = set(source, { ariaPressed: 'true' });

    // Old events arrive in a rush, and only the last needs fetching.
    clearTimeout(timer);
    timer = window.setTimeout(async () => {
      const parts = await api<Sent>(`runs/${run}/sent/${number}`)
        .then(draw)
        .catch((error) => [problem(error)]);

      if (pressed === source) fill(body, ...parts);
    }, 30);
  }

  const title = 'What the model was sent';
  const element = el('section.beside', el('h2', title), body);

  return { element: set(element, { ariaLabel: title }), show };
}

export function tokens(usage?: Usage): string {
  return usage
    ? `${usage.inputTokens} tokens in, ${usage.outputTokens} out`
    : 'failed';
}

function draw(sent: Sent): Child[] {
  const { model, ms, usage, error, traceId, messages, tools, format } = sent;

  const hasSystem = messages[0]?.role === 'system';
  const system = hasSystem ? (messages[0]?.content ?? '') : '';
  const window = messages.slice(hasSystem ? 1 : 0);

  const pieces = system.split(quoteStart).filter(Boolean);
  const starts = Object.values(memories);
  const prompt = pieces.filter((it) => !starts.some((s) => it.startsWith(s)));
  const text = (piece: string): HTMLElement => el('pre', piece);

  return [
    el(
      'p',
      [model, tokens(usage), duration(ms)].filter(Boolean).join(' · '),
      traceId && el('span', ' · ', link(['traces', traceId], 'trace')),
    ),
    error && problem(error),
    section('Prompt', prompt.map(text)),
    ...Object.entries(memories).map(([title, start]) =>
      section(title, pieces.filter((it) => it.startsWith(start)).map(text)),
    ),
    section('Window', window.map(drawMessage), true),
    section('Tools', tools.map(drawTool), true),
    section('All of it, as JSON', [json({ messages, tools, format })]),
  ];
}

function section(title: string, items: Child[], isCounted = false): Child {
  const count = isCounted && String(items.length);
  const note = el('small', items.length === 0 ? 'none' : count);

  const details = fold(el('span', title, note), ...items);
  details.ontoggle = () => {
    if (details.open) folded.delete(title);
    else folded.add(title);
  };
  return set(details, { className: 'card', open: !folded.has(title) });
}

function drawMessage(message: Message): HTMLElement {
  const calls = message.role === 'assistant' ? message.tool_calls : [];
  const lines = (calls ?? []).map(
    ({ function: call }) => `${call.name} ${call.arguments}`,
  );
  const text = [message.content, ...lines].filter(Boolean).join('\n');

  return el('pre', el('b.role', `${message.role} `), text);
}

function drawTool({ function: tool }: ToolDefinition): HTMLElement {
  return fold(
    el('code', tool.name),
    el('p', tool.description),
    json(tool.parameters),
  );
}
