import { exitStatus } from './command.ts';

// npm passes a signal on, so one Ctrl-C can arrive twice.
const echoMs = 500;
const lookEveryMs = 250;

/**
 * For a program that runs until it is told to stop. Gives the exit status once
 * it has been told. If it is told again, it ends at once.
 */
export function untilStopped(): Promise<number> {
  return new Promise((resolve) => {
    let toldAt: number | undefined;

    function stop(status: number): void {
      toldAt ??= Date.now();
      if (Date.now() - toldAt > echoMs) process.exit(status);

      resolve(status);
    }

    process.on('SIGINT', () => stop(exitStatus.interrupted));
    process.on('SIGTERM', () => stop(exitStatus.done));

    whenNpmEnds(() => resolve(exitStatus.done));
  });
}

const { ppid: firstParent } = process;

// npm's SIGTERM reaches only the shell that it runs a script in. On Debian and
// Ubuntu that shell then dies, and leaves the program running.
function whenNpmEnds(then: () => void): void {
  // A script with `&` in it means its program to live on.
  const script = process.env.npm_lifecycle_script;
  if (!script || script.includes('&')) return;

  setInterval(() => {
    if (process.ppid !== firstParent) then();
  }, lookEveryMs).unref();
}
