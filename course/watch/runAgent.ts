import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { remark } from '../../src/apps/command.ts';

/** Lends the terminal to the learner's agent, until it ends and a key is hit. */
export async function runOwnAgent(env: NodeJS.ProcessEnv): Promise<void> {
  // Ctrl-C is the agent's now, and must not end the watcher too.
  const ignore = (): void => undefined;
  process.on('SIGINT', ignore);

  console.clear();

  const launcher = join(root, 'bin', 'agentlings.js');
  const agent = spawn(process.execPath, [launcher, 'chat'], {
    stdio: 'inherit',
    env,
  });
  await once(agent, 'close');
  process.off('SIGINT', ignore);

  remark('\nPress any key to go back.');
  process.stdin.setRawMode(true).resume();
  await once(process.stdin, 'keypress');
}
