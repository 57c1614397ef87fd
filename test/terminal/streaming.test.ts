import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { F, says } from '../model/streamFixtures.ts';
import { aimedAt } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { openTerminal, terminalTest as test } from '../support/tmux.ts';

/** Asks one question in tmux, of a server whose every event the test sends. */
async function ask() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const home = tempFolder();
  const settings = aimedAt({ url, baseURL: `${url}/v1` });
  const { screen, see, press } = openTerminal(['chat', 'Hi'], {
    home,
    env: settings,
  });
  onTestFinished(() => server.close().closeAllConnections());

  const [, response] = await once(server, 'request');
  response.writeHead(200, { 'content-type': 'text/event-stream' });

  return {
    response,
    screen,
    key: settings.OPENAI_API_KEY,
    isSaved: () => existsSync(join(home, 'db.json')),
    press,
    see,
    send(...events) {
      for (const it of events)
        response.write(`data: ${JSON.stringify(it)}\n\n`);
    },
  };
}

test('an answer is drawn as it arrives, once, and safely', async () => {
  const { send, see, screen, response, key, isSaved } = await ask();

  send(says('# Plan\n\n- Pack **li'), says('ght** and'));
  await see('Plan\n\n• Pack light and');

  send(says('\x1b'), says(`[2J use ${key.slice(0, 9)}`), says(key.slice(9)));
  send(says('\n\n| city | °C |\n|-|-|\n| Oslo | 4 |\n'), F('stop'));
  response.end();

  await see('exit 0');
  expect(screen()).toContain(
    'Plan\n\n• Pack light and use [secret]\n\ncity  °C\n────  ──\nOslo  4\nexit 0',
  );
  expect(screen().match(/Plan/g)).toHaveLength(1);
  expect(isSaved()).toBe(true);
});

test('Ctrl-C ends the request, and marks the answer', async () => {
  const { send, see, press, response, isSaved } = await ask();
  const closed = once(response, 'close');

  send(says('You can delete it'));
  await see('You can delete it');
  press('C-c');

  await closed;
  await see('[unfinished]\nInterrupted.\nexit 130');
  expect(isSaved()).toBe(false);
});

test('a cut answer is marked, and the run fails', async () => {
  const { send, see, response, isSaved } = await ask();

  send(says('You can delete it'));
  await see('You can delete it');
  response.destroy();

  await see("delete it\n[unfinished]\nThe model's reply was cut off");
  await see('exit 1');
  expect(isSaved()).toBe(false);
});
