import { findBrowser, howToGetBrowser } from '../../src/browser/installed.ts';
import { allowedSites } from '../../src/browser/sites.ts';
import { type Finding, note, ok } from './finding.ts';

export function examineBrowser(): Finding[] {
  const path = findBrowser();
  const isOn = allowedSites().length > 0;

  return [
    path
      ? ok(`${path}; the assistant's browser tools are ${isOn ? 'on' : 'off'}`)
      : note('None was found. Lesson 25 needs one.', howToGetBrowser),
  ];
}
