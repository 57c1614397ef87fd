import { findBrowser, howToGetBrowser } from '../../src/browser/installed.ts';

/** In CI a missing browser is a failure, so nothing is skipped there. */
export function skipWithoutBrowser({ skip }) {
  skip(!process.env.CI && !findBrowser(), howToGetBrowser);
}
