// Saves a file several times under a watcher, and prints the median wait.
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';

const [kind, number = '1'] = process.argv.slice(2);
const folder = join(process.env.AGENT_HOME ?? '', 'workspace');
const env = { ...process.env, AGENT_WORKSPACE: folder, NODE_ENV: undefined };
const id = readdirSync('lessons').sort()[Number(number) - 1];

for (const args of [['goto', number], ['take']]) {
  execFileSync(process.execPath, ['bin/agentlings.js', 'learn', ...args], {
    env,
  });
}

const from = (file: string): string => JSON.stringify(resolve(file));
writeFileSync(
  join(folder, 'vitest.config.js'),
  `export default { resolve: { alias: { '#agent': ${JSON.stringify(folder)} } } };`,
);
writeFileSync(
  join(folder, 'lesson.test.js'),
  `import { test } from 'vitest';
  import { checks } from ${from(`lessons/${id}/checks.ts`)};
  import { runInSandbox } from ${from('course/check/sandbox.ts')};
  import { startPracticeServer } from ${from('course/practice/server.ts')};

  const server = await startPracticeServer();
  for (const check of checks) {
    test(check.name, () => runInSandbox(check, server, process.env.AGENT_HOME));
  }`,
);

const [args, passed] =
  kind === 'learn'
    ? ['bin/agentlings.js learn', /Checking…[\s\S]*All \d+ checks pass/]
    : [
        `node_modules/vitest/vitest.mjs --watch --root "${folder}"`,
        /PASS +Waiting/,
      ];

// `script`, from util-linux, gives the watcher a terminal.
const command = `stty cols 80 rows 24; exec "${process.execPath}" ${args}`;
const watcher = spawn('script', ['-qfc', command, '/dev/null'], { env });

function verdict(): Promise<void> {
  return new Promise((done, fail) => {
    let output = '';
    const timer = setTimeout(() => fail(new Error(output)), 60_000);

    watcher.stdout.removeAllListeners('data').on('data', (bytes: Buffer) => {
      output += stripVTControlCharacters(bytes.toString());
      if (!passed.test(output)) return;

      clearTimeout(timer);
      done();
    });
  });
}

const times: number[] = [];
try {
  await verdict();

  for (let save = 0; save < 5; save++) {
    await sleep(2000);
    const next = verdict();
    const start = performance.now();

    appendFileSync(join(folder, 'llm.ts'), `// ${save}\n`);
    await next;
    times.push(performance.now() - start);
  }
} finally {
  watcher.stdin.end('q');
}

console.log(times.sort((a, b) => a - b)[2]);
