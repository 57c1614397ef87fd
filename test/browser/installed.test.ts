import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/browser/installed.ts';
import { tempFolder, write } from '../support/files.ts';

test.each(['chromium', 'google-chrome-stable', 'microsoft-edge-stable'])(
  'a browser called %s is found on the PATH',
  (name) => {
    const folder = tempFolder();
    write(folder, name, '');
    vi.stubEnv('AGENT_BROWSER', '');
    vi.stubEnv('PATH', folder);

    expect(findBrowser()).toBe(join(folder, name));
  },
);
