import { join } from 'node:path';
import { root } from '../../bin/bundle.js';
import { apps } from './apps.ts';

export const chatHelp = `Talk to the agent.

  npm start                     chat
  npm start -- "message"        one turn: the answer on stdout, all else on stderr
  echo "message" | npm start    the same, with no questions asked

  --thread NAME   use this conversation
  --wire          print each request and reply
  --approve       say yes to the calls that a run left waiting
  --deny          say no to them
  --resume        carry on with a run that was cut off
  --record FILE   add the real model's replies to a file
  --replay FILE   answer from such a file, with no key and no network

During the course it runs your lesson's program, which may take other options.
Before the course it runs the finished agent, and after it your assistant.

  --lesson N      your code, with an earlier lesson's program
  --assistant     your code, as the whole assistant (from lesson 22)
  --solution N    the answer to lesson N
  --reference     the finished agent

Exit status: 0 done, 1 failed or stopped, 2 wrong usage, 3 waiting for a
person, 130 interrupted. Settings are in .env.example.`;

export function overview(): string {
  const commands = { ...apps, learn: { about: 'follow the course' } };
  const lines = Object.entries(commands).map(
    ([name, { about }]) => `  agentlings ${name.padEnd(9)} ${about}`,
  );

  return `${lines.join('\n')}\n\nEach takes --help. The manual is in ${join(root, 'docs')}`;
}
