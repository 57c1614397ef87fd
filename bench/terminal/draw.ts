// Times the view on one answer: node draw.ts SHAPE CHARACTERS
// What it draws is counted and dropped, so no terminal's own speed is in it.

import { openView } from '../../src/apps/terminal/view.ts';
import { chalk } from '../../src/text/colour.ts';

// How each answer starts, and what it then repeats.
const shapes: Record<string, [string, string]> = {
  prose: ['', '## Title\n\nSome **bold** words.\n\n- one `item`\n- two\n\n'],
  code: ['```ts\n', 'const total = price * count;\n'],
  line: ['', 'A line with *no* end, '],
  table: ['| city | sky |\n|---|---|\n', '| Oslo | **rain** |\n'],
  marks: ['', '*never [closed '],
};

const [shape = '', size] = process.argv.slice(2);
const [start, part] = shapes[shape] as [string, string];
const answer = start + part.repeat(Number(size) / part.length);

let drawn = 0;
const { write } = process.stdout;

chalk.level = 1;
process.stdout.isTTY = true;
process.stdout.write = (text): boolean => {
  drawn += text.length;
  return true;
};

const started = performance.now();

const view = openView();
for (let at = 0; at < answer.length; at += 4) {
  view.onEvent({ type: 'text', text: answer.slice(at, at + 4) });
}
const drawnLive = drawn;
view.close(answer);

const time = performance.now() - started;

process.stdout.write = write;
if (drawnLive < answer.length / 2) throw new Error('It was not drawn live.');

console.log(String(time));
