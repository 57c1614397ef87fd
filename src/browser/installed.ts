import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setting } from '../config.ts';

const commands = [
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chromium',
  'chromium-browser',
];
const macApps = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const windowsFolders = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'];
const windowsApps = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'Chromium/Application/chrome.exe',
];

export const howToGetBrowser =
  'Install Chrome, Edge or Chromium, or set AGENT_BROWSER to its full path.';

/** The program of the user's own Chrome, Edge or Chromium, if they have one. */
export function findBrowser(): string | undefined {
  const chosen = setting('AGENT_BROWSER');

  return (chosen ? [chosen] : usualPlaces()).find((path) => existsSync(path));
}

function usualPlaces(): string[] {
  const within = (folders: string[], files: string[]): string[] =>
    files.flatMap((file) => folders.map((folder) => join(folder, file)));

  return [
    ...within(
      setting('PATH')?.split(delimiter).filter(Boolean) ?? [],
      commands,
    ),
    ...macApps.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...within(
      windowsFolders.flatMap((name) => setting(name) ?? []),
      windowsApps,
    ),
  ];
}
