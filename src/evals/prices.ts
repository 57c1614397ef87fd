import type { Usage } from '../types.ts';

// US dollars for a million tokens, from the provider's price list in January
// 2027, with no discount for cached input. Add the models that you use.
const prices = new Map([
  ['openai/gpt-6-luna', { input: 0.1, output: 0.5 }],
  ['openai/gpt-6.1-terra', { input: 1, output: 5 }],
]);

/** In dollars. Null if the price is not known, which is not the same as free. */
export function costOf(model: string, usage: Usage): number | null {
  const price = prices.get(model) ?? prices.get(`openai/${model}`);
  if (!price) return null;

  const { inputTokens, outputTokens } = usage;
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}
