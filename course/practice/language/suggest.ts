// Naming places for a list, when the prompt asks for some.

import { CITIES } from '../cities.ts';

/** A known city for each position from 1: the warmest or coldest, if asked. */
export function suggestPlace(prompt: string, position: number): string {
  const wantsWarm = /\b(warm|hot|sun|sunny|beach)\b/i.test(prompt);
  const wantsCold = /\b(cold|cool|snow|ski|skiing)\b/i.test(prompt);
  const order = Number(wantsCold) - Number(wantsWarm);

  const cities = CITIES.toSorted(
    (a, b) => order * (a.temperature - b.temperature),
  );
  return cities[(position - 1) % cities.length]?.name ?? '';
}
