import type { Message, ToolCall, ToolMessage } from '../../../../types.ts';
import { badge, data, el, fill, fold, set } from './dom.ts';
import { markdown } from './markdown.ts';

export interface Transcript {
  element: HTMLElement;
  add(message: Message): void;
  /** Marks a call as running. */
  start(call: ToolCall): void;
}

/** Draws messages. A call and its result share one card. */
export function openTranscript(): Transcript {
  const element = el('div.reply');
  const cards = new Map<string, { status: HTMLElement; result: HTMLElement }>();

  function addCard({ id, function: call }: ToolCall): void {
    const [status, result] = [el('span', badge('no result yet')), el('div')];
    cards.set(id, { status, result });

    const title = el(
      'span',
      el('code', `${call.name} ${call.arguments}`),
      status,
    );
    const card = fold(title, data(call.arguments), result);
    element.append(set(card, { className: 'card call' }));
  }

  function add(message: Message): void {
    const { role, content } = message;

    if (role === 'user') element.append(el('p.user.lines', content));

    if (role === 'assistant') {
      const { reasoning, tool_calls = [] } = message;

      if (reasoning) element.append(fold('Thinking', el('pre', reasoning)));
      element.append(el('div.prose', ...markdown(content ?? '')));
      tool_calls.forEach(addCard);
    }

    const card = role === 'tool' && cards.get(message.tool_call_id);
    if (card) {
      fill(card.status, badge(outcomeOf(message)));
      fill(card.result, el('small', 'Result'), data(message.content));
    }
  }

  function start({ id }: ToolCall): void {
    cards.get(id)?.status.replaceChildren(badge('running'));
  }

  return { element, add, start };
}

/** A result is only text, so this goes by how the loop words it. */
function outcomeOf({ status, content: result }: ToolMessage): string {
  if (status === 'paused') return status;
  if (result.startsWith('Error: ')) return 'failed';
  if (result.startsWith('Not run: ')) return 'not run';
  if (result.startsWith('Outcome unknown: ')) return 'outcome unknown';

  return result.startsWith('Interrupted ') ? 'interrupted' : 'done';
}
