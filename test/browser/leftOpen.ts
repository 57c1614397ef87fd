// Opens a browser and never closes it. It ends when its input does.
import { text } from 'node:stream/consumers';
import { runCommand } from '../../src/apps/command.ts';
import { openBrowser } from '../../src/browser/browser.ts';

await runCommand(async () => {
  await openBrowser([]);
  console.log('open');
  await text(process.stdin);
});
