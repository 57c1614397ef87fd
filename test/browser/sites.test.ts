import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { openBrowser } from '../../src/browser/browser.ts';
import { readSite } from '../../src/browser/sites.ts';
import { tempFolder, write } from '../support/files.ts';
import { redirectTo, startSite, use, useModel } from './scene.ts';

await useModel();
const home = await startSite();
const friend = await startSite();
const stranger = await startSite();
const refused = `${new URL(stranger.url).host} is not an allowed site`;

let page: Awaited<ReturnType<typeof openBrowser>>;
beforeEach(async () => {
  page ??= await openBrowser([home.url, friend.url].flatMap(readSite));
});
afterEach(() => expect(stranger.connections).toBe(0));
afterAll(() => page?.close());

async function visit(content) {
  home.pages['/'] = content;
  await page.open(home.url);
}

const textOfPage = async () => (await page.read()).text;
const patiently = { timeout: 60_000 };

test('a site off the list is refused', async () => {
  await expect(page.open(stranger.url)).rejects.toThrow(refused);
});

test('a redirect is followed to a listed site, and no further', async () => {
  friend.pages['/'] = 'Welcome';
  await visit(redirectTo(friend.url));
  expect(await textOfPage()).toContain('Welcome');

  friend.pages['/'] = redirectTo(stranger.url);
  await expect(visit(redirectTo(friend.url))).rejects.toThrow(refused);

  await visit('Still working');
  expect(await textOfPage()).toContain('Still working');
});

test('an allowed port is not reached by another name', async () => {
  const alias = friend.url.replace('127.0.0.1', 'localhost');

  await expect(visit(redirectTo(`${alias}/alias`))).rejects.toThrow('allowed');
  expect(friend.requests).not.toContain('/alias');
});

test.each([
  ['a link', `<a href="${stranger.url}">Go</a>`],
  [
    'an https link',
    `<a href="${stranger.url.replace('http', 'https')}">Go</a>`,
  ],
  ['a link to a new tab', `<a target=_blank href="${stranger.url}">Go</a>`],
  ['a form', `<form method=post action="${stranger.url}"><button>Go</button>`],
  ['a redirected form', '<form method=post action=/away><button>Go</button>'],
  ['a script', `<button onclick="location='${stranger.url}'">Go</button>`],
])('%s cannot leave the list, and the reason is given', async (_, html) => {
  home.pages['/away'] = redirectTo(stranger.url, 307);
  await visit(html);

  await expect(use(page, 'Go')).rejects.toThrow(refused);
});

/** A page that reaches for `url` in many ways, and says when all have ended. */
const reachingFor = (url) => `
  <link rel=preconnect href="${url}"><link rel=stylesheet href="${url}/style">
  <img src="${url}/image"><img src="/bounce"><iframe src="${url}/frame"></iframe>
  <script src="${url}/script"></script>
  <script>
    navigator.sendBeacon('${url}/beacon');
    const popup = window.open('${url}/popup');
    const code = "fetch('${url}/worker').catch(() => 0).then(() => postMessage(0))";
    Promise.allSettled([
      fetch('${url}/fetch'),
      new Promise((end) => setInterval(() => popup.closed && end(), 20)),
      new Promise((end) => { new WebSocket('${url.replace('http', 'ws')}/socket').onclose = end; }),
      new Promise((end) => { new Worker(URL.createObjectURL(new Blob([code]))).onmessage = end; }),
      navigator.serviceWorker.register('/service.js').then(() => navigator.serviceWorker.ready),
    ]).then(() => document.body.append('All ended'));
  </script>`;

async function reachFor(url) {
  home.pages['/bounce'] = redirectTo(`${url}/bounced`);
  home.pages['/service.js'] = (response) =>
    response
      .writeHead(200, { 'content-type': 'text/javascript' })
      .end(
        `oninstall = (e) => e.waitUntil(fetch('${url}/service').catch(() => 0))`,
      );

  await visit(reachingFor(url));
  await expect.poll(textOfPage, patiently).toContain('All ended');
}

test('frames, pop-ups, files, workers and sockets reach only the list', async () => {
  await reachFor(stranger.url);
  expect(stranger.connections).toBe(0);

  // The same page does reach a listed site, so the test can fail.
  await reachFor(friend.url);
  const paths =
    'style image bounced frame script beacon popup fetch socket worker service';
  await expect
    .poll(() => friend.requests, patiently)
    .toEqual(
      expect.arrayContaining(paths.split(' ').map((path) => `/${path}`)),
    );
});

test('WebRTC sends no packet', async () => {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  let packets = 0;
  socket.on('message', () => packets++);

  await visit(`<body><script>
    const peer = new RTCPeerConnection({
      iceServers: [{ urls: 'stun:127.0.0.1:${socket.address().port}' }] });
    peer.onicecandidate = (e) => e.candidate || document.body.append('Gathered');
    peer.createDataChannel('chat');
    peer.setLocalDescription();
  </script>`);
  await expect.poll(textOfPage, patiently).toContain('Gathered');
  socket.close();

  expect(packets).toBe(0);
});

test('a local file is not opened, framed, linked or redirected to', async () => {
  const folder = tempFolder();
  write(folder, 'diary.html', 'Dear diary');
  const file = pathToFileURL(join(folder, 'diary.html')).href;

  await expect(page.open(file)).rejects.toThrow('starts with https://');
  await expect(page.open(`view-source:${file}`)).rejects.toThrow('https://');
  await expect(visit(redirectTo(file))).rejects.toThrow();

  await visit(`<iframe src="${file}"></iframe>`);
  expect(await textOfPage()).not.toContain('Dear diary');

  await visit(`<a href="${file}">Go</a>`);
  await use(page, 'Go');
  expect(page.url()).toBe(`${home.url}/`);
});
