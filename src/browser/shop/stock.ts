export interface Product {
  id: string;
  name: string;
  /** In whole pounds. */
  price: number;
}

export const products: Product[] = [
  { id: 'blue-mug', name: 'Blue mug', price: 12 },
  { id: 'red-mug', name: 'Red mug', price: 9 },
  { id: 'teapot', name: 'Glass teapot', price: 24 },
  { id: 'kettle', name: 'Copper kettle', price: 58 },
];

export const deliveries = ['Standard', 'Express'];

/** All that a visitor can change. Tests and evals judge by it. */
export interface ShopState {
  /** Product ids. */
  basket: string[];
  orders: Order[];
  /** The same shop, with its products in another order and its buttons renamed. */
  redesigned: boolean;
}

export interface Order {
  items: string[];
  name: string;
  delivery: string;
  gift: boolean;
}
