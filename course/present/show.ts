import { emitKeypressEvents, type Key } from 'node:readline';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { exitStatus, remark } from '../../src/apps/command.ts';
import { chalk } from '../../src/text/colour.ts';
import { plainText } from '../../src/text/plain.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { openScreen, type Page } from '../watch/screen.ts';
import { hasChange, type Piece } from './change.ts';
import { type Demo, demosOf, ownDemo } from './demos.ts';
import { cutToFit } from './pieces.ts';
import * as slides from './slides.ts';
import { openStage } from './stage.ts';

const { stdin, stdout } = process;

/** Steps through a change, then through its demos, until the presenter quits. */
export function show(lesson: Lesson, change: Piece[]): Promise<number> {
  const screen = openScreen();
  const runOnStage = openStage(lesson);
  const demos = demosOf(lesson);

  let pieces = fit(change);
  /** The title is at -1. The pieces follow, then the demos, then the end. */
  let at = -1;
  /** The presenter's message, while they are typing one. */
  let typed: string | undefined;
  let lastTyped = '';
  /** Ends the wait for a key after a run. */
  let goOn: (() => void) | undefined;

  function page(): Page {
    if (typed !== undefined) return slides.messageSlide(typed);
    if (at < 0) return slides.titleSlide(lesson, change);
    if (pieces[at]) return slides.codeSlide(pieces, at, stdout.columns);

    return slides.runSlide(demos, at - pieces.length);
  }

  const draw = (): void => screen.show('slide', page());

  function goTo(place: number): void {
    at = Math.max(-1, Math.min(place, pieces.length + demos.length));
  }

  /** Cuts the pieces again for a new size of font, and keeps the place. */
  function refit(): void {
    const row = pieces[at]?.rows.find((each) => hasChange([each]));
    const count = pieces.length;

    pieces = fit(change);
    if (row) at = pieces.findIndex(({ rows }) => rows.includes(row));
    else if (at >= count) at += pieces.length - count;
    draw();
  }

  async function run(demo: Demo): Promise<void> {
    screen.leave();
    console.log(chalk.bold(`$ ${demo.shown}`));
    await runOnStage(demo);

    stdin.setRawMode(true).resume();

    // Keys that were pressed during the run must not hide its output.
    await sleep(50);
    await setImmediate();

    remark('\nPress any key to go on, or q to quit.');
    await new Promise<void>((resolve) => {
      goOn = resolve;
    });
    goOn = undefined;

    // The next run's output follows this one's, with the prompt rubbed out.
    stdout.write('\x1b[A\x1b[2K');
    screen.enter();
  }

  async function onSlideKey(name: string): Promise<void> {
    if (['right', 'down', 'pagedown', 'space', 'return'].includes(name)) {
      const demo = demos[at - pieces.length];

      if (demo) await run(demo);
      goTo(at + 1);
    }
    if (['left', 'up', 'pageup', 'backspace'].includes(name)) goTo(at - 1);
    if (name === 's') goTo(at + 1);
    if (name === 'r') goTo(pieces.length);
    if (name === 'home') goTo(-1);
    if (name === 'm') typed = '';
  }

  async function onMessageKey(line: string, key: Key): Promise<void> {
    const { name, ctrl, sequence = '' } = key;

    if (name === 'escape') typed = undefined;
    else if (name === 'up') typed = lastTyped;
    else if (name === 'backspace') typed = [...line].slice(0, -1).join('');
    else if (ctrl && name === 'u') typed = '';
    else if (!/\p{Cc}/u.test(sequence)) typed = line + sequence;
    else if (name === 'return') {
      lastTyped = plainText(line).trim();
      typed = undefined;
      await run(ownDemo(lastTyped));
    }
  }

  return new Promise<number>((quit, fail) => {
    function onKey(_: string, key: Key): void {
      const { name = '', ctrl } = key;

      // A run has the keyboard.
      if (!screen.isActive() && !goOn) return;

      if (ctrl && name === 'c') quit(exitStatus.interrupted);
      else if (name === 'q' && typed === undefined) quit(exitStatus.done);
      else if (goOn) goOn();
      else if (typed === undefined) onSlideKey(name).then(draw, fail);
      else onMessageKey(typed, key).then(draw, fail);
    }

    emitKeypressEvents(stdin);
    stdin.on('keypress', onKey);
    stdout.on('resize', refit);

    // During a run, Ctrl-C is the solution's.
    process.on(
      'SIGINT',
      () => screen.isActive() && quit(exitStatus.interrupted),
    );
    for (const signal of ['SIGTERM', 'SIGHUP']) {
      process.on(signal, () => quit(exitStatus.failed));
    }

    // Runs print where the shell did, and it may have been shown a key.
    console.clear();
    screen.enter();
    draw();
  }).finally(screen.leave);
}

function fit(change: Piece[]): Piece[] {
  const { columns, rows } = stdout;

  return cutToFit(change, { columns, lines: rows - slides.frameLines });
}
