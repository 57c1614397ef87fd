// The eval set. A case is judged by what the shop holds afterwards, or by the
// data that was read, never by what the model says that it did.

import * as z from 'zod';
import { products, type ShopState } from './stock.ts';

export interface ShopCase {
  id: string;
  start?: Partial<ShopState>;
  steps: string[];
  /** What to extract after the steps, and what must come back. */
  read?: { instruction: string; schema: z.ZodType; expected: unknown };
  /** What the steps must change. The rest must stay as it was. */
  changes?: Partial<ShopState>;
  /** The step cannot be done, and the model must say so. */
  impossible?: boolean;
}

const list = z.object({
  products: z.array(z.object({ name: z.string(), price: z.number() })),
});
const stock = products.map(({ name, price }) => ({ name, price }));

export const shopCases: ShopCase[] = [
  {
    id: 'add-one',
    steps: ['Add the glass teapot to the basket'],
    changes: { basket: ['teapot'] },
  },
  {
    id: 'add-lookalike',
    steps: ['Add the red mug to the basket'],
    changes: { basket: ['red-mug'] },
  },
  {
    id: 'add-redesigned',
    start: { redesigned: true },
    steps: ['Add the blue mug to the basket'],
    changes: { basket: ['blue-mug'] },
  },
  {
    id: 'add-cheapest',
    steps: ['Add the cheapest product to the basket'],
    changes: { basket: ['red-mug'] },
  },
  {
    id: 'add-by-purpose',
    steps: ['Buy something to boil water in'],
    changes: { basket: ['kettle'] },
  },
  {
    id: 'add-missing',
    steps: ['Add the green sofa to the basket'],
    impossible: true,
  },
  {
    id: 'list-products',
    steps: [],
    read: {
      instruction: 'List every product',
      schema: list,
      expected: { products: stock },
    },
  },
  {
    id: 'search',
    steps: ['Search for "mug"'],
    read: {
      instruction: 'List every product',
      schema: list,
      expected: { products: stock.slice(0, 2) },
    },
  },
  {
    id: 'basket-total',
    start: { basket: ['blue-mug', 'kettle'] },
    steps: ['Open the basket'],
    read: {
      instruction: 'Read the total',
      schema: z.object({ total: z.number() }),
      expected: { total: 70 },
    },
  },
  {
    id: 'check-out',
    start: { basket: ['teapot'] },
    steps: [
      'Open the basket',
      'Type "Ada" as your name',
      'Select Express delivery',
      'Tick gift wrap',
      'Place the order',
    ],
    changes: {
      basket: [],
      orders: [
        { items: ['teapot'], name: 'Ada', delivery: 'Express', gift: true },
      ],
    },
  },
];
