import { expect, test } from 'vitest';
import { fakeTool } from '../../course/check/props.ts';
import { runAgent } from '../../src/agent.ts';
import { attachImage, withImages } from '../../src/images.ts';
import { runLLM } from '../../src/llm.ts';
import { runResponses } from '../../src/model/responses.ts';
import { tempMemory } from '../../src/store/temp.ts';
import { clock, serve } from '../providers/serve.ts';

const server = await serve();

let photos = 0;
const camera = fakeTool('camera', () =>
  attachImage(`PHOTO${++photos}`, 'image/png'),
);
const snap = { calls: [{ name: 'camera' }] };

const ask = (options = {}) =>
  runAgent({
    userMessage: 'Use the camera',
    tools: [camera, clock],
    memory: tempMemory(),
    llm: withImages(runLLM),
    ...options,
  });
const lastSent = () => server.requests.at(-1).body.messages;
const photosSent = () => JSON.stringify(lastSent()).match(/PHOTO\d+/g) ?? [];

test('an image follows all the results of its reply, and is never stored', async () => {
  server.play({ calls: [{ name: 'camera' }, { name: 'clock' }] }, 'A cat.');
  const memory = tempMemory();
  await ask({ memory });

  const [photo, time, image] = lastSent().slice(-3);
  expect(photo.content).toMatch(/^\[Image \w+\]$/);
  expect(time.content).toBe('noon');
  expect(image.role).toBe('user');
  expect(image.content[1].image_url.url).toBe(
    `data:image/png;base64,PHOTO${photos}`,
  );
  expect(JSON.stringify(await memory.getMessages())).not.toContain('PHOTO');
});

test('the Responses API gets it in its own form', async () => {
  server.play(snap, 'A cat.');
  await ask({ llm: withImages(runResponses) });

  expect(server.requests[1].responses.input.at(-1).content[1]).toMatchObject({
    type: 'input_image',
    image_url: `data:image/png;base64,PHOTO${photos}`,
  });
});

test('only the newest four are sent, and none in a later turn', async () => {
  server.play(...Array(6).fill(snap), 'Cats.', 'Hello.');
  const memory = tempMemory();

  await ask({ memory });
  expect(photosSent()).toEqual([3, 2, 1, 0].map((n) => `PHOTO${photos - n}`));
  expect(lastSent()[3].content).toContain('cannot be shown');

  await ask({ memory });
  expect(photosSent()).toEqual([]);
});

test.each([
  [400, 'Invalid content type.'],
  [404, 'No endpoints found that support image input'],
  [500, 'image input is not supported'],
])(
  'a model that refuses with a %i goes on without it',
  async (status, message) => {
    const refusal = { status, body: { error: { message } } };
    server.always((request) => {
      if (JSON.stringify(request).includes('PHOTO')) return refusal;

      const turn = request.messages.length;
      return { 2: snap, 4: { calls: [{ name: 'clock' }] } }[turn] ?? 'No idea.';
    });
    const notices = [];
    const llm = withImages(runLLM, (text) => notices.push(text));

    expect(await ask({ llm })).toEqual({ status: 'done', text: 'No idea.' });
    expect(lastSent()[3].content).toContain('cannot be shown');
    expect(notices).toHaveLength(1);
  },
);

test('the practice model does not take an image for a new question', async () => {
  const result = await ask();

  expect(result.text).toContain('From camera');
  expect(photosSent()).toHaveLength(1);
});

test('an image that no provider reads is left out, with the reason', () => {
  expect(attachImage('AAAA', 'image/svg+xml')).toContain('not PNG');
  expect(attachImage('A'.repeat(6e6), 'image/png')).toContain('too large');
});
