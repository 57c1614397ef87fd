import { join, relative } from 'node:path';
import { chalk } from '../../src/text/colour.ts';
import { oneLine, plainText } from '../../src/text/plain.ts';
import type { Failure, Verdict } from './verdict.ts';

const messagesShown = 8;

/** A path as short as it can be while a terminal can still open it. */
export function shortPath(folder: string, file = ''): string {
  const path = join(folder, file);
  const near = relative('.', path);

  return near.startsWith('..') ? path : near || '.';
}

/** One line for each check that ran, then the failure if there is one. */
export function formatVerdict(verdict: Verdict, folder: string): string {
  const ticks = verdict.checks
    .slice(0, verdict.passed)
    .map(({ name }) => `${chalk.green('✓')} ${name}`);

  if (verdict.failure) ticks.push(formatFailure(verdict, folder));
  return ticks.join('\n');
}

/** What failed, what was seen and expected, where, and the request at fault. */
export function formatFailure(verdict: Verdict, folder: string): string {
  const { problem, seen, expected, place, request, printed } =
    verdict.failure as Failure;
  const name = verdict.checks[verdict.passed]?.name ?? 'Your code loads';

  const facts = [
    fact('seen', seen),
    fact('expected', expected),
    fact('look at', place && shortPath(folder, place)),
    fact('printed', printed?.trim().split('\n').slice(-8).join('\n')),
  ];
  const parts = [
    plainText(problem),
    facts.filter(Boolean).join('\n'),
    request && formatRequest(request),
  ];

  const body = parts
    .filter(Boolean)
    .join('\n\n')
    .replace(/^(?=.)/gm, '  ');
  return `${chalk.red.bold(`✗ ${name}`)}\n\n${body}`;
}

function fact(label: string, text: string | undefined): string {
  if (!text) return '';
  const lines = plainText(text).replaceAll('\n', `\n${' '.repeat(10)}`);

  return chalk.dim(label.padEnd(10)) + lines;
}

function formatRequest({ number, body }: Required<Failure>['request']): string {
  const messages = Array.isArray(body?.messages) ? body.messages : [];

  const lines = messages.slice(-messagesShown).flatMap((message) => {
    const { role, content, tool_calls, tool_call_id } = Object(message);
    const text =
      typeof content === 'string' ? content : JSON.stringify(content);
    const calls = Array.isArray(tool_calls) ? tool_calls.map(formatCall) : [];

    const said = tool_call_id ? `${tool_call_id} → ${text}` : `${text}`;
    return [...(content || !calls.length ? [said] : []), ...calls].map(
      (line) => `  ${oneLine(String(role), 9).padEnd(10)}${oneLine(line, 64)}`,
    );
  });

  const hidden = messages.length - messagesShown;
  if (hidden > 0) lines.unshift(`  (${hidden} earlier messages)`);

  return [chalk.dim(`Request ${number}:`), ...lines].join('\n');
}

function formatCall(call: unknown): string {
  const { id, function: named } = Object(call);

  return `${id} = ${named?.name}(${named?.arguments})`;
}
