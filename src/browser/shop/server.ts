import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { basketPage, homePage, thanksPage } from './pages.ts';
import { products, type ShopState } from './stock.ts';

export interface Shop {
  url: string;
  state: ShopState;
  close(): void;
}

type Reply = { html: string } | { goTo: string } | undefined;

/** A small shop on this machine, to practise on. Port 0 takes any free one. */
export async function startShop(port = 0): Promise<Shop> {
  const state: ShopState = { basket: [], orders: [], redesigned: false };

  const server = createServer(async (request, response) => {
    const reply = await answer(request, state).catch(() => undefined);

    if (!reply) response.writeHead(404).end('There is no such page.');
    else if ('goTo' in reply) {
      response.writeHead(303, { location: reply.goTo }).end();
    } else {
      response.writeHead(200, { 'content-type': 'text/html' }).end(reply.html);
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    state,
    close: () => server.close().closeAllConnections(),
  };
}

async function answer(
  request: IncomingMessage,
  state: ShopState,
): Promise<Reply> {
  const { pathname, searchParams } = new URL(request.url ?? '', 'http://shop');
  const form = new URLSearchParams(await text(request));

  switch (`${request.method} ${pathname}`) {
    case 'GET /':
      return { html: homePage(state, searchParams.get('q') ?? '') };
    case 'GET /basket':
      return { html: basketPage(state) };
    case 'GET /thanks':
      return { html: thanksPage(state) };

    case 'POST /add': {
      const product = products.find(({ id }) => id === form.get('id'));
      if (product) state.basket.push(product.id);

      return { goTo: '/' };
    }

    case 'POST /order':
      state.orders.push({
        items: state.basket.splice(0),
        name: form.get('name') ?? '',
        delivery: form.get('delivery') ?? '',
        gift: form.has('gift'),
      });
      return { goTo: '/thanks' };
  }
}
