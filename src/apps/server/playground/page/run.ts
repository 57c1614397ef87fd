// One run, drawn from its events. Old events and live ones take the same path.

import {
  isOver,
  type NumberedEvent,
  type State,
} from '../../../../runs/run.ts';
import type { Decisions } from '../../../../types.ts';
import type { StepEvent } from '../../../../workflow/flow.ts';
import { api, follow } from './api.ts';
import {
  badge,
  button,
  type Child,
  el,
  fill,
  json,
  problem,
  set,
} from './dom.ts';
import { pendingCard } from './forms.ts';
import { markdown } from './markdown.ts';
import { openTranscript } from './messages.ts';
import { type Inspector, tokens } from './sent.ts';

export interface RunOptions {
  signal: AbortSignal;
  inspector: Inspector;
  /** Takes the focus when the button that had it goes away. */
  home: HTMLElement;
  onStep?: (event: StepEvent) => void;
  onStatus?: (state: State) => void;
}

export interface RunView {
  element: HTMLElement;
  /** Draws the events that are not drawn yet, until the run is over. */
  play(): Promise<void>;
}

export function openRun(id: string, options: RunOptions): RunView {
  const { signal, inspector, home, onStep, onStatus } = options;

  const transcript = openTranscript();
  const draft = el('div.prose');
  const footer = set(el('div.reply', badge('queued')), { role: 'status' });

  let seen = 0;
  let calls = 0;
  let streamed = '';
  let frame = 0;

  function stream(text: string): void {
    streamed = text;

    cancelAnimationFrame(frame);
    if (!text) fill(draft);
    else frame = requestAnimationFrame(() => fill(draft, ...markdown(text)));
  }

  function onEvent(event: NumberedEvent): void {
    seen = event.number;

    // A reply replaces the streamed text. Text with no reply was never saved.
    if (event.type === 'reply' || event.type === 'status') stream('');
    if (event.type === 'text') stream(streamed + event.text);

    if (event.type === 'reply') transcript.add(event.message);
    if (event.type === 'call') transcript.start(event.call);
    if (event.type === 'result') transcript.add(event.message);
    if (event.type === 'model') addModelCall(event.number, tokens(event.usage));
    if (event.type === 'step') onStep?.(event);

    if (event.type === 'notice') {
      transcript.element.append(el('p.notice', event.text));
    }
    if (event.type === 'status') {
      fill(footer, ...drawState(event));
      onStatus?.(event);
    }
  }

  function addModelCall(number: number, usage: string): void {
    const show = (): void => inspector.show(id, number, opener);
    const opener = button(`Model call ${++calls} · ${usage}`, show);

    transcript.element.append(opener);
    show();
  }

  async function steer(verb: string, body: object = {}): Promise<void> {
    await api(`runs/${id}/${verb}`, body);
    if (document.activeElement?.matches('body, button')) home.focus();
    if (verb === 'resume') await play();
  }

  function decide(pending: string, decision: Decisions[string]): Promise<void> {
    return typeof decision === 'object'
      ? steer('answer', { id: pending, ...decision })
      : steer(decision ? 'approve' : 'deny', { id: pending });
  }

  function drawState(state: State): Child[] {
    if (state.status === 'done') {
      return ['output' in state && json(state.output)];
    }
    if (state.status === 'paused') {
      return state.pending.map((each) =>
        pendingCard(each, (decision) => decide(each.id, decision)),
      );
    }

    const label = isOver(state.status) ? 'Resume' : 'Cancel';
    const action = button(label, () =>
      steer(label.toLowerCase()).catch(complain),
    );

    action.className = label.toLowerCase();
    const tone = state.status === 'failed' ? 'problem' : 'notice';

    return [
      'reason' in state && el(`p.${tone}`, state.reason),
      el('div.row', badge(state.status), action),
    ];
  }

  function complain(error: unknown): void {
    footer.append(problem(error));
  }

  function play(): Promise<void> {
    const lost = el('p.notice', 'The events were cut off. Reconnecting…');
    const onLink = (isUp: boolean): void =>
      isUp ? lost.remove() : footer.append(lost);

    return follow(id, seen, signal, onEvent, onLink).catch(complain);
  }

  return { element: el('div.reply', transcript.element, draft, footer), play };
}
