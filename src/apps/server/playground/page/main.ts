import type { ServerInfo } from '../routes.ts';
import { api, Refusal, sleep } from './api.ts';
import { chatView } from './chat.ts';
import { button, el, fill, link, menu, problem, set } from './dom.ts';
import { evalsView } from './evals.ts';
import { form, labelled } from './forms.ts';
import { tracesView } from './traces.ts';
import { workflowsView } from './workflows.ts';

/** Draws the rest of the address. The signal aborts when the person leaves. */
type View = (place: string[], signal: AbortSignal) => Promise<HTMLElement[]>;

const views = new Map<string, View>([
  ['chat', chatView],
  ['workflows', workflowsView],
  ['traces', tracesView],
  ['evals', evalsView],
]);

const tabs = el('div.tabs');
const model = el('span');
const banner = el('div.banner');
const main = set(el('main'), { tabIndex: -1 });

const lastPlaces = new Map<string, string[]>();
let leaving = new AbortController();

/** Draws the place that the address names, such as `#chat/web`. */
async function show(): Promise<void> {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;

  const [first = '', ...place] = location.hash.slice(1).split('/');
  const name = views.has(first) ? first : 'chat';

  // Each section but the open one leads back to where it was left.
  const links = [...views.keys()].map((each) =>
    link(each === name ? [each] : (lastPlaces.get(each) ?? [each]), each),
  );
  fill(tabs, menu('Sections', links, [name]));

  let parts: HTMLElement[] | undefined;
  try {
    const within = place.map(decodeURIComponent);
    parts = await views.get(name)?.(within, signal);

    if (name !== 'traces') lastPlaces.set(name, [name, ...within]);
  } catch (error) {
    parts = [el('section.wide', problem(error))];
  }
  if (signal.aborted) return;

  fill(main, ...(parts ?? []));
  const target =
    main.querySelector<HTMLElement>('#message') ??
    [...main.querySelectorAll<HTMLElement>('[aria-current]')].at(-1);
  (target ?? main).focus();
}

function askForToken(): void {
  const field = set(el('input'), { type: 'password', required: true });
  const hint = 'The value of AGENT_SERVER_TOKEN. It is kept for this tab only.';

  const signIn = form(
    'Sign in',
    async () => {
      // A header cannot hold other characters, and nor can a token.
      sessionStorage.setItem('token', field.value.replace(/[^!-~]/g, ''));

      await api('playground').catch((error) => {
        throw error instanceof Refusal
          ? new Error('That is not the token.')
          : error;
      });
      location.reload();
    },
    labelled('Token', field, hint),
  );

  fill(main, el('section.gate', signIn));
  field.focus();
}

/** Starts the page, and reloads it whenever the server has started again. */
async function watchServer(): Promise<void> {
  let first: ServerInfo | undefined;

  for (; ; await sleep(1000)) {
    try {
      const info = await api<ServerInfo>('playground');
      if (first && first.start !== info.start) return location.reload();

      if (!first) {
        first = info;
        fill(model, el('small', 'Model: '), info.model);
        addEventListener('hashchange', show);
        void show();
      }

      const lead =
        'Your last save is broken, so the last that worked is running.';
      announce(info.brokenSave ? `${lead}\n\n${info.brokenSave}` : '');
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) {
        return askForToken();
      }
      announce((error as Error).message);
    }
  }
}

function announce(text: string): void {
  if (banner.textContent !== text) fill(banner, text && problem(text));
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;

  localStorage.setItem('theme', isDark ? 'light' : 'dark');
  style.colorScheme = isDark ? 'light' : 'dark';
}

document.documentElement.style.colorScheme =
  localStorage.getItem('theme') ?? '';

const theme = button('Light / dark', switchTheme);
fill(
  document.body,
  el('header', el('h1', 'Agentlings'), tabs, model, theme),
  banner,
  main,
);

void watchServer();
