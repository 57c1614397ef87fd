import { isOver } from '../../../../runs/run.ts';
import type { Message } from '../../../../types.ts';
import { api, type ListedRun } from './api.ts';
import { button, el, fill, hashOf, link, menu, problem, set } from './dom.ts';
import { contextEditor, form, kept, labelled, readContext } from './forms.ts';
import { openTranscript } from './messages.ts';
import { openRun } from './run.ts';
import { openInspector } from './sent.ts';

/** A user's message and all that followed it. The first names its run. */
type Turn = (Message & { run?: string })[];

interface Page {
  start: number;
  messages: Turn;
}

const replayedRuns = 10;

export async function chatView(
  [thread = 'web']: string[],
  signal: AbortSignal,
): Promise<HTMLElement[]> {
  const name = encodeURIComponent(thread);
  const page = await api<Page>(`threads/${name}`);
  const runs = await api<ListedRun[]>(`runs?thread=${name}`);

  const log = set(el('div.log'), { role: 'log' });
  const scroller = el('div.scroller', log);
  const inspector = openInspector();
  const field = kept(`message ${thread}`, el('textarea'));

  // A thread's runs go in order, so one connection at a time follows them all.
  let playing = Promise.resolve();

  function drawRun(id: string, message: string): HTMLElement {
    const run = openRun(id, { signal, inspector, home: field });
    playing = playing.then(run.play);

    return el('div.reply', el('p.user.lines', message), run.element);
  }

  /** A turn from the terminal has no run, and so no record of what was sent. */
  function drawTurn(turn: Turn): HTMLElement {
    const { run = '', content } = turn[0] ?? {};
    const place = runs.findIndex(({ id }) => id === run);
    if (place >= 0 && place < replayedRuns) return drawRun(run, content ?? '');

    const { element, add } = openTranscript();
    turn.forEach(add);
    if (place < 0) return element;

    const replay = button('Show the model calls', () => {
      const view = openRun(run, { signal, inspector, home: field });
      fill(element, element.firstChild, view.element);
      return view.play();
    });
    element.append(replay);
    return element;
  }

  function drawPage({ start, messages }: Page): HTMLElement[] {
    const earlier = button('Show earlier messages', () =>
      api<Page>(`threads/${name}?before=${start}`).then(
        (older) => earlier.replaceWith(...drawPage(older)),
        (error) => earlier.after(problem(error)),
      ),
    );

    return [
      ...(start > 0 ? [earlier] : []),
      ...turnsOf(messages).map(drawTurn),
    ];
  }

  log.append(...drawPage(page));

  // A message is saved with its first reply, so these are not in the thread.
  const saved = new Set(page.messages.map(({ run }) => run));
  for (const run of runs.toReversed()) {
    const canGoOn =
      !isOver(run.status) || (run === runs[0] && run.status !== 'done');
    if (canGoOn && !saved.has(run.id)) {
      log.append(drawRun(run.id, run.message ?? ''));
    }
  }

  async function send(message: string): Promise<void> {
    const request = { thread, message, context: readContext() };
    const { id } = await api<ListedRun>('runs', request);

    log.append(drawRun(id, message));
    scroller.scrollTop = 0;
  }

  return [
    await sidebar(thread),
    el('section.chat', scroller, composer(field, send)),
    inspector.element,
  ];
}

function turnsOf(messages: Turn): Turn[] {
  const turns: Turn[] = [];

  for (const message of messages) {
    if (message.role === 'user' || turns.length === 0) turns.push([]);
    turns.at(-1)?.push(message);
  }
  return turns;
}

function composer(
  field: HTMLTextAreaElement,
  send: (message: string) => Promise<void>,
): HTMLElement {
  async function submit(): Promise<void> {
    const message = field.value;
    if (!message.trim()) return;
    await send(message);

    // Whatever was typed in the meantime stays.
    field.value = field.value.replace(message, '');
    field.dispatchEvent(new Event('input'));
  }

  set(field, { rows: 1, id: 'message', ariaLabel: 'Message' });
  field.placeholder = 'Enter sends. Shift+Enter starts a new line.';

  field.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;

    event.preventDefault();
    field.form?.requestSubmit();
  };
  return form('Send', submit, field);
}

async function sidebar(open: string): Promise<HTMLElement> {
  const threads = await api<{ name: string }[]>('threads');
  const names = new Set([open, ...threads.map(({ name }) => name)]);
  const links = [...names].sort().map((name) => link(['chat', name], name));

  // A URL drops a name that is only dots.
  const field = set(el('input'), { required: true, pattern: '.*[^.\\s].*' });
  const go = (): void => location.assign(hashOf(['chat', field.value.trim()]));

  return el(
    'aside',
    el('h2', 'Threads'),
    menu('Threads', links, ['chat', open]),
    form('Open', go, labelled('New thread', field)),
    contextEditor(),
  );
}
