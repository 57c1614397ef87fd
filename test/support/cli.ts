import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from '../../bin/bundle.js';

export const bin = join(root, 'bin', 'agentlings.js');

/**
 * Starts `agentlings ARGS` in the folder `home`, which is also its AGENT_HOME.
 * `all` is stdout and stderr together, in the order they arrived.
 */
export function start(args, { home, env = {}, input = '' }) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd: home,
    env: { ...process.env, AGENT_HOME: home, ...env },
  });
  child.stdin.on('error', () => undefined).end(input);

  const output = { stdout: '', stderr: '', all: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      output.all += text;
    });
  }

  const done = once(child, 'close').then(([status]) => ({ ...output, status }));
  return { child, output, done };
}

/** Runs `agentlings ARGS` to its end: `{ stdout, stderr, all, status }`. */
export function agentlings(args, options) {
  return start(args, options).done;
}

/** Settings that aim the agent at a practice server as if it were OpenAI. */
export function aimedAt(server) {
  return {
    OPENAI_BASE_URL: server.baseURL,
    OPENAI_API_KEY: 'sk-test-0123456789abcdef',
    AGENT_WEATHER_URL: server.url,
  };
}
