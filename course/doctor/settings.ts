import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { root } from '../../bin/bundle.js';
import { providerNames } from '../../src/model/providers.ts';
import { readText } from '../../src/text/file.ts';
import { type Finding, note, ok, problem } from './finding.ts';

/** Looks over `.env`. It speaks of names and line numbers, never of values. */
export function examineSettings(shell: NodeJS.ProcessEnv): Finding[] {
  const text = readText('.env');

  if (text === undefined) {
    const stray = ['.env.txt', 'env', 'env.txt'].find(existsSync);

    return stray
      ? [problem(`There is a ${stray}, but no .env.`, 'Rename it to .env.')]
      : [ok('none, and none is needed for the practice model')];
  }

  const values = parse(text);
  const findings = [
    ...unreadLines(text, values),
    ...Object.entries(values).flatMap(([name, value]) =>
      examineSetting(name, value, shell[name]),
    ),
  ];

  const count = Object.values(values).filter(Boolean).length;
  return findings.length > 0 ? findings : [ok(`${count} setting(s)`)];
}

function unreadLines(text: string, values: Record<string, string>): Finding[] {
  const manyLines = Object.values(values).filter((value) => /\n/.test(value));

  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const isFine =
      /^\s*(#|$)/.test(line) ||
      Object.keys(parse(line)).length > 0 ||
      manyLines.some((value) => value.includes(line.replace(/["']\s*$/, '')));

    return isFine
      ? []
      : problem(`Line ${index + 1} is not a setting.`, 'Write NAME=value.');
  });
}

function examineSetting(
  name: string,
  value: string,
  inShell?: string,
): Finding[] {
  const known = knownNames();
  const meant = known.find((other) => blur(other) === blur(name));

  if (meant && meant !== name) {
    return [problem(`${name} is not read.`, `Rename it to ${meant}.`)];
  }
  if (!meant && /^AGENT_[A-Z_]+$/.test(name)) {
    return [note(`${name} is not a known setting.`, 'See docs/commands.md.')];
  }
  if (meant && /[‘’“”]/.test(value)) {
    return [problem(`${name} has curly quotes.`, 'Take the quotes away.')];
  }
  if (meant && value && inShell && inShell !== value) {
    const text = `${name} is also set in your shell, and that one wins.`;
    return [note(text, 'Unset it there to use the one in .env.')];
  }
  return [];
}

function knownNames(): string[] {
  const pages = ['.env.example', 'docs/commands.md'].map((file) =>
    readText(join(root, file)),
  );
  const own = providerNames.flatMap((name) =>
    ['API_KEY', 'BASE_URL'].map((end) => `${name.toUpperCase()}_${end}`),
  );

  return [...own, ...(pages.join().match(/\b[A-Z]+(_[A-Z]+)+\b/g) ?? [])];
}

/** The same for OPENAI_API_KEY, OPEN_AI_KEY and openai_api_key. */
function blur(name: string): string {
  return name.toUpperCase().replace(/API|[^A-Z]/g, '');
}
