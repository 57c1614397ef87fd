// Reads mcp.json, in the form that other apps use too.

import { dirname, resolve } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod';
import { setting } from '../config.ts';
import { AgentError, messageOf } from '../errors.ts';
import { readText } from '../text/file.ts';
import { addSecrets } from '../text/secrets.ts';

// A port is often typed as a number.
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const texts = z.record(z.string(), text).default({});

// Keys that only another app knows are dropped, its list of approvals included.
const entryShape = z.object({
  type: z.string().optional(),
  command: z.string().min(1).optional(),
  args: z.array(text).default([]),
  env: texts,
  cwd: z.string().default('.'),
  url: z.url({ protocol: /^https?$/ }).optional(),
  headers: texts,
  /** The tools that may run without approval. */
  allow: z.array(z.string()).default([]),
  /** The tools to offer the model, if not all of them. */
  only: z.array(z.string()).optional(),
  timeoutSeconds: z.number().positive().max(3600).default(60),
});

const entries = z.record(z.string(), z.unknown()).optional();
// VS Code says `servers`.
const fileShape = z.object({ mcpServers: entries, servers: entries });

const variables = /\$\{(?:env:)?([^}:]+(?::[^-}][^}]*)?)(?::-([^}]*))?\}/g;
const secretName = /(key|token|secret|password|_pat|authorization)$/i;

export interface ServerConfig extends z.output<typeof entryShape> {
  name: string;
  /** Values that must reach neither the screen nor the model. */
  secrets: string[];
}

/** The servers in a file. What is wrong with it goes to `report`. */
export function readServers(
  path: string,
  report: (problem: string) => void,
): ServerConfig[] {
  function attempt<T>(what: string, read: () => T[]): T[] {
    try {
      return read();
    } catch (error) {
      report(`${what}: ${messageOf(error)}`);
      return [];
    }
  }

  const found = attempt('No MCP server was started', () => readEntries(path));

  // Any tool may read this file, entries that are left out included.
  for (const [, entry] of found) {
    const { env, headers } = Object(entry);
    addSecrets(secretsIn(env, headers).filter((it) => !it.startsWith('${')));
  }

  return found.flatMap(([name, entry]) =>
    attempt(`MCP server ${name} was left out`, () =>
      isSwitchedOff(entry) ? [] : [serverConfig(name, entry, dirname(path))],
    ),
  );
}

/** Checks one entry. Its paths are taken from `folder`. */
export function serverConfig(
  name: string,
  entry: unknown,
  folder = '.',
): ServerConfig {
  const used: [string, string][] = [];
  const filled = JSON.parse(JSON.stringify(entry), (_key, value: unknown) =>
    typeof value === 'string' ? fill(value, used) : value,
  );

  const { data, error } = entryShape.safeParse(filled);
  if (error) throw new AgentError(z.prettifyError(error));

  if (Boolean(data.command) === Boolean(data.url)) {
    throw new AgentError('give it either a "command" or a "url".');
  }
  if (data.type === 'sse') {
    throw new AgentError('use its Streamable HTTP address, not the SSE one.');
  }

  const { env, headers } = data;
  const secrets = secretsIn(Object.fromEntries(used), env, headers);
  addSecrets(secrets);

  return { ...data, name, secrets, cwd: resolve(folder, data.cwd) };
}

function secretsIn(...settings: unknown[]): string[] {
  return settings
    .flatMap((each) => Object.entries(Object(each)))
    .filter(([key]) => secretName.test(key))
    .map(([, value]) => String(value).replace(/^Bearer /i, ''))
    .filter((value) => value.length >= 8);
}

function readEntries(path: string): [string, unknown][] {
  const text = readText(path) ?? '';

  // Editors allow comments and trailing commas in this file.
  const errors: ParseError[] = [];
  const lenient = { allowTrailingComma: true, allowEmptyContent: true };
  const json: unknown = parse(text, errors, lenient);

  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
    throw new AgentError(
      `${path} is not valid JSON at line ${line}. Look for a missing comma ` +
        'or bracket, a curly quote, or a \\ that should be \\\\.',
    );
  }
  if (json === undefined) return [];

  const { data } = fileShape.safeParse(json);
  if (!data?.mcpServers && !data?.servers) {
    throw new AgentError(`${path} needs an object called "mcpServers".`);
  }
  return Object.entries({ ...data.servers, ...data.mcpServers });
}

function isSwitchedOff(entry: unknown): boolean {
  const { disabled, enabled } = Object(entry);

  return disabled === true || enabled === false;
}

/** Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}`. */
function fill(text: string, used: [string, string][]): string {
  return text.replace(variables, (_all, name: string, otherwise?: string) => {
    const value = setting(name) ?? otherwise;
    if (value === undefined) {
      throw new AgentError(`it needs ${name}. Set that in .env.`);
    }

    used.push([name, value]);
    return value;
  });
}
