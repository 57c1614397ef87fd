import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { agentlings, aimedAt } from '../support/cli.ts';
import { read } from '../support/files.ts';
import { setUp } from '../support/server.ts';

/** The practice server behind TLS, with a certificate made on the spot. */
async function secureProvider({ skip }) {
  const isMissing = Boolean(spawnSync('openssl', ['version']).error);
  skip(!process.env.CI && isMissing, 'Install openssl to make a certificate.');

  const { server, home } = await setUp();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem ' +
    '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', request.split(' '), { cwd: home, stdio: 'pipe' });

  const files = { key: read(home, 'key.pem'), cert: read(home, 'cert.pem') };
  const front = createServer(files, (socket) => {
    const back = connect(Number(new URL(server.url).port), '127.0.0.1');

    socket
      .on('error', () => back.destroy())
      .pipe(back)
      .pipe(socket);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());

  const OPENAI_BASE_URL = `https://127.0.0.1:${front.address().port}/v1`;
  return { server, home, env: { ...aimedAt(server), OPENAI_BASE_URL } };
}

test('a tool round trip works over HTTPS', async (context) => {
  const { server, home, env } = await secureProvider(context);
  const NODE_EXTRA_CA_CERTS = join(home, 'cert.pem');

  const { stdout, status } = await agentlings(['chat', 'Weather in Oslo'], {
    home,
    env: { ...env, NODE_EXTRA_CA_CERTS },
  });

  expect(status).toBe(0);
  expect(stdout).toContain('Oslo');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Bearer ${env.OPENAI_API_KEY}`),
  );
});

test('a server whose certificate is not trusted is sent nothing', async (context) => {
  const { server, home, env } = await secureProvider(context);

  const { stderr, status } = await agentlings(['chat', 'Hello'], { home, env });

  expect(status).toBe(1);
  expect(stderr).toMatch(/certificate/);
  expect(stderr).not.toMatch(/Trying again|\n +at /);
  expect(server.requests).toEqual([]);
});
