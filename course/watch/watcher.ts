import { emitKeypressEvents, type Key } from 'node:readline';
import { exitStatus } from '../../src/apps/command.ts';
import { messageOf } from '../../src/errors.ts';
import { plainText } from '../../src/text/plain.ts';
import { next } from '../learn/move.ts';
import { list } from '../learn/status.ts';
import { diff, hint } from '../learn/unstick.ts';
import { hasFinished, readProgress } from '../workspace/progress.ts';
import {
  currentLesson,
  openWorkspace,
  type Workspace,
} from '../workspace/workspace.ts';
import { watchForChanges } from './changes.ts';
import { type Results, startChecking } from './checking.ts';
import { lessonText, textPage, verdictPage } from './pages.ts';
import { runOwnAgent } from './runAgent.ts';
import { openScreen } from './screen.ts';

/**
 * Checks the current lesson on every save, until the learner quits.
 * `env` is what their agent is run with.
 */
export function watch(
  start: Workspace,
  env: NodeJS.ProcessEnv,
): Promise<number> {
  const { folder } = start;
  const screen = openScreen();
  const checking = startChecking(folder);

  let lesson = currentLesson(start);
  let isFinished = hasFinished(start.progress);
  let results: Results | undefined;
  let outdated: string[] = [];
  /** A page that lies over the verdict. */
  let cover: { name: string; text: string } | undefined;
  let isBusy = false;

  function draw(): void {
    const at = { lesson, isFinished };

    if (cover) screen.show(cover.name, textPage(at, cover.text));
    else screen.show('verdict', verdictPage(at, folder, results, outdated));
  }

  function open(name: string, text: string): void {
    cover = { name, text };
    draw();
  }

  function close(): void {
    cover = undefined;
    draw();
  }

  const showError = (error: unknown): void =>
    open('error', plainText(messageOf(error)));

  async function recheck(): Promise<void> {
    // Another terminal may have run `goto` or `undo`.
    const workspace = openWorkspace(folder);
    lesson = currentLesson(workspace);
    isFinished = hasFinished(workspace.progress);
    outdated = workspace.outdated;
    results = undefined;
    draw();

    await checking.restart(lesson, (latest) => {
      results = latest;
      draw();
    });
  }

  async function moveOn(): Promise<void> {
    open('next', 'Checking every lesson so far…');
    const workspace = openWorkspace(folder);
    const before = workspace.progress.lesson;
    const { text } = await next(workspace);
    isFinished = hasFinished(workspace.progress);

    if (workspace.progress.lesson === before) return open('next', text);
    lesson = currentLesson(workspace);
    results = undefined;
    close();
  }

  function showList(): void {
    open('list', list(readProgress(folder)).text);

    // The list is longer than a small window, so bring this lesson into view.
    screen.scroll(Math.max(0, lesson.number - 10));
  }

  async function run(): Promise<void> {
    screen.leave();
    await runOwnAgent(env).finally(screen.enter);
  }

  const actions: Record<string, () => unknown> = {
    l: () => open('lesson', lessonText(lesson)),
    h: () => open(`hint ${Date.now()}`, hint(openWorkspace(folder)).text),
    d: () => open('diff', diff(openWorkspace(folder)).text),
    a: showList,
    n: moveOn,
    r: run,
    q: close,
    escape: close,
    return: close,
    up: () => screen.scroll(-1),
    down: () => screen.scroll(1),
    pageup: () => screen.scroll(-1, 'screens'),
    pagedown: () => screen.scroll(1, 'screens'),
    space: () => screen.scroll(1, 'screens'),
  };

  const stopWatching = watchForChanges(folder, () => {
    // Someone who is reading the lesson beside their editor keeps their place.
    if (cover?.name !== 'lesson') cover = undefined;

    recheck().catch(showError);
  });

  return new Promise((resolve) => {
    async function quit(status: number): Promise<void> {
      stopWatching();
      screen.leave();
      await checking.stop();
      resolve(status);
    }

    async function onKey(_: string, { name = '', ctrl }: Key): Promise<void> {
      if (isBusy && !screen.isActive()) return;
      if (ctrl && name === 'c') return quit(exitStatus.interrupted);
      if (name === 'q' && !cover) return quit(exitStatus.done);
      if (isBusy || ctrl) return;

      try {
        // Only slow work shuts keys out: a held arrow sends several at once.
        const work = actions[name]?.();
        isBusy = work instanceof Promise;
        if (isBusy) await work;
      } catch (error) {
        showError(error);
      } finally {
        isBusy = false;
      }
    }

    emitKeypressEvents(process.stdin);
    process.stdin.on('keypress', onKey);
    process.on('exit', screen.leave);
    for (const signal of ['SIGTERM', 'SIGHUP']) {
      process.on(signal, () => quit(exitStatus.failed));
    }

    screen.enter();
    recheck().catch(showError);
  });
}
