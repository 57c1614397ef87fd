import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readServers } from '../../src/mcp/config.ts';
import { maskSecrets } from '../../src/text/secrets.ts';
import { tempFolder, write } from '../support/files.ts';

afterEach(() => vi.unstubAllEnvs());

const folder = tempFolder();

function load(contents) {
  write(folder, 'mcp.json', contents);

  const problems = [];
  const servers = readServers(join(folder, 'mcp.json'), (text) =>
    problems.push(text),
  );
  return { servers, problems };
}
const entries = (mcpServers) => load(JSON.stringify({ mcpServers }));

const clean = '{\n"mcpServers": {\n"a": { "command": "run" }\n}\n}';

test.each([
  ['a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ['comments', `// Mine\n${clean.replace('{ "c', '{ /* one */ "c')}`],
  ['a trailing comma', clean.replace('" }', '", },')],
  ["VS Code's key", clean.replace('mcpServers', 'servers')],
  [
    "another app's approvals",
    clean.replace('" }', '", "autoApprove": ["x"] }'),
  ],
])('a file with %s reads as the clean one does', (_, text) => {
  expect(load(text)).toEqual(load(clean));
  expect(load(text).servers).toMatchObject([
    { name: 'a', command: 'run', cwd: folder, allow: [] },
  ]);
});

test.each([
  [clean.replace('"run"', '“hush”'), 'not valid JSON at line 3'],
  [clean.replace('run', 'C:\\Users\\hush'), 'not valid JSON at line 3'],
  ['{ "a": { "command": "hush" } }', 'needs an object called "mcpServers"'],
  ['null', 'needs an object called "mcpServers"'],
  [Buffer.from(`\ufeff${clean}`, 'utf16le'), 'not UTF-8'],
])('a broken file is explained, and not quoted (%#)', (text, says) => {
  const { servers, problems } = load(text);

  expect(servers).toEqual([]);
  expect(problems).toEqual([expect.stringContaining(says)]);
  expect(problems[0]).not.toContain('hush');
});

test('an empty file, or a server that is switched off, is no fault', () => {
  const nothing = { servers: [], problems: [] };

  expect(load(' \n')).toEqual(nothing);
  expect(entries({ a: { url: `\${UNSET}`, disabled: true } })).toEqual(nothing);
});

test('variables are filled in once, wherever they stand', () => {
  vi.stubEnv('MY_TOKEN', `a"b$&\${HOME}`);
  const args = [`\${MY_TOKEN}`, `\${env:MY_TOKEN}!`, `\${UNSET:-x:y}`, 80];

  expect(entries({ a: { command: 'run', args } }).servers[0].args).toEqual([
    process.env.MY_TOKEN,
    `${process.env.MY_TOKEN}!`,
    'x:y',
    '80',
  ]);
});

test.each([
  [{ command: 'run', env: { A: `\${UNSET}` } }, 'it needs UNSET'],
  [{ command: 'run', env: { A: `\${input:pat}` } }, 'it needs input:pat'],
  [{ command: 'run', allow: true }, 'at allow'],
  [{ command: 'run', args: 'a b' }, 'at args'],
  [{ command: 'run', args: [{}] }, 'at args'],
  [{ url: 'localhost:3000' }, 'at url'],
  [{ url: 'http://127.0.0.1/sse', type: 'sse' }, 'Streamable HTTP'],
  [{}, 'either a "command" or a "url"'],
  [null, 'expected object'],
])('the entry %j is explained, and the others are kept', (bad, says) => {
  const { servers, problems } = entries({ bad, good: { command: 'run' } });

  expect(servers.map(({ name }) => name)).toEqual(['good']);
  expect(problems).toEqual([expect.stringContaining(says)]);
});

test("the file's secrets are masked everywhere, even a disabled server's", () => {
  vi.stubEnv('GITHUB_PAT', 'pat-value-1');
  entries({
    on: { command: 'run', env: { API_KEY: 'env-value-2', MODE: 'Readonly' } },
    off: { disabled: true, headers: { Authorization: 'Bearer head-value-3' } },
  });

  expect(maskSecrets('pat-value-1 env-value-2 head-value-3 Readonly')).toBe(
    '[secret] [secret] [secret] Readonly',
  );
});
