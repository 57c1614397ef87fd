import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../src/errors.ts';
import type { PracticeServer } from '../practice/server.ts';
import { type Evidence, isTodo } from './check.ts';
import type { Failure } from './verdict.ts';

/** Works out what to tell the learner about something that a check threw. */
export function describeFailure(
  error: unknown,
  server: PracticeServer,
  folder: string,
): Failure {
  const problem = messageOf(error);
  const { evidence } = Object(error) as { evidence?: Evidence };

  const request = (number = server.requests.length): Failure['request'] => {
    const body = server.requests[number - 1]?.body;
    return body && { number, body };
  };

  if (isTodo(error)) {
    return { kind: 'todo', problem, place: placeIn(error, folder) };
  }
  if (evidence) {
    const at = request(evidence.request);
    return { kind: 'mismatch', problem, ...evidence, request: at };
  }

  const refusal = server.requests.at(-1)?.refusal;
  if (refusal) {
    const why = explainRefusal(refusal);

    return {
      kind: 'mismatch',
      problem: `Request ${server.requests.length} ${why}`,
      request: request(),
    };
  }

  if (/script/.test(problem) && server.requests.at(-1)?.status === 500) {
    return {
      kind: 'mismatch',
      problem: 'Your code asked the model more often than it had to.',
      seen: `${server.requests.length} requests`,
      expected: 'fewer',
      request: request(),
    };
  }

  return {
    kind: 'error',
    problem: `Your code threw ${String(error)}`,
    place: placeIn(error, folder),
    request: request(),
  };
}

function explainRefusal(refusal: string): string {
  const [, ids] = /did not have response messages: (.+)/.exec(refusal) ?? [];
  const refused = 'OpenAI refuses this with a 400.';

  if (ids) return `has no result for call \`${ids}\`. ${refused}`;
  if (refusal.includes("with role 'tool' must be a response")) {
    return `has a result that does not follow its call. ${refused}`;
  }
  return `was refused with a 400: ${refusal}`;
}

/** The first line of the stack that lies in the learner's folder. */
function placeIn(error: unknown, folder: string): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const frames = stack.matchAll(/^ +at (?:async )?(?:.*? \()?(.+):(\d+):\d+/gm);

  for (const [, where = '', line] of frames) {
    const path = where.startsWith('file:') ? fileURLToPath(where) : where;
    const file = relative(folder, path).replaceAll('\\', '/');

    const isOwn = !/^\.\.|:|node_modules/.test(file) && file.endsWith('.ts');
    if (isOwn) return `${file}:${line}`;
  }
  return undefined;
}
