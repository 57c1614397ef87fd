let count = 0;

/** Puts spans and saved messages in order. The clock is too coarse to tell. */
export function nextPosition(): number {
  return count++;
}
