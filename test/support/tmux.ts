import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { bin } from './cli.ts';

const isMissing = spawnSync('tmux', ['-V']).error && !process.env.CI;

/** A test that needs tmux. In CI it fails rather than skips. */
export const terminalTest = (name, run) =>
  test(name, ({ skip }) => (isMissing ? skip('tmux is not installed') : run()));

/** Runs `agentlings ARGS` in a real terminal of 80 by 24. */
export function openTerminal(args, { home, env = {} }) {
  const socket = `agentlings-${randomUUID()}`;
  // ora and chalk tone themselves down when they see CI.
  const { CI, ...inherited } = process.env;
  const options = {
    cwd: home,
    env: { ...inherited, AGENT_HOME: home, ...env },
  };

  const tmux = (...words) =>
    execFileSync(
      'tmux',
      ['-u', '-f', '/dev/null', '-L', socket, ...words],
      options,
    ).toString();

  const script = 'trap : INT; "$@"; echo "exit $?"; exec cat';
  tmux(
    'new-session',
    '-d',
    '-x',
    '80',
    '-y',
    '24',
    'sh',
    '-c',
    script,
    'sh',
    process.execPath,
    bin,
    ...args,
  );
  onTestFinished(() => void tmux('kill-server'));

  const screen = (...flags) => tmux('capture-pane', '-p', ...flags);
  return {
    tmux,
    screen,
    press: (...keys) => tmux('send-keys', ...keys),
    type: (line) => tmux('send-keys', line, 'Enter'),
    see: (text) =>
      expect.poll(() => screen(), { timeout: 60_000 }).toMatch(text),
  };
}
