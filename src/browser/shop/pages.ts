import { deliveries, type Product, products, type ShopState } from './stock.ts';

const style = `
  body { font: 18px system-ui; max-width: 40rem; margin: 2rem auto; }
  header, li { display: flex; gap: 1rem; align-items: baseline; }
  header form, li h2 { flex: 1; }
  ul { padding: 0; } li { border-top: 1px solid #ccc; } h2 { font-size: 1em; }
  label { display: block; margin: 0.6rem 0; } input, select, button { font: inherit; }`;

function layout(title: string, body: string): string {
  return `<!doctype html>
    <html lang="en"><meta charset="utf-8"><title>${title}</title>
    <link rel="icon" href="data:,"><style>${style}</style>
    <header>
      <a href="/">Home</a>
      <form action="/"><input type="search" name="q" aria-label="Search" placeholder="Search"></form>
      <a href="/basket">Basket</a>
    </header>
    <main><h1>${title}</h1>${body}</main>
    <footer><p>A practice shop. Nothing here is for sale.</p></footer>`;
}

function row({ name, price }: Product, button = ''): string {
  return `<li><h2>${name}</h2><p>Price: £${price}</p>${button}</li>`;
}

export function homePage({ redesigned }: ShopState, query: string): string {
  const found = products.filter(({ name }) =>
    name.toLowerCase().includes(query.trim().toLowerCase()),
  );

  const rows = (redesigned ? found.toReversed() : found).map((product) =>
    row(
      product,
      `<form method="post" action="/add">
        <button name="id" value="${product.id}">
          ${redesigned ? 'Put in basket' : 'Add to basket'}
        </button>
      </form>`,
    ),
  );

  const list = rows.length > 0 ? `<ul>${rows.join('')}</ul>` : 'No products.';
  return layout('The Tea Shelf', list);
}

export function basketPage({ basket }: ShopState): string {
  const items = basket.flatMap((id) => products.filter((p) => p.id === id));
  if (items.length === 0) return layout('Your basket', '<p>It is empty.</p>');

  const total = items.reduce((sum, { price }) => sum + price, 0);
  const options = deliveries.map((name) => `<option>${name}</option>`);

  return layout(
    'Your basket',
    `<ul>${items.map((item) => row(item)).join('')}</ul>
    <p>Total: £${total}</p>
    <form method="post" action="/order">
      <label>Your name <input name="name" required></label>
      <label>Delivery <select name="delivery">${options.join('')}</select></label>
      <label><input type="checkbox" name="gift"> Gift wrap</label>
      <button>Place order</button>
    </form>`,
  );
}

export function thanksPage({ orders }: ShopState): string {
  return layout('Thank you', `<p>Order number: ${orders.length}</p>`);
}
