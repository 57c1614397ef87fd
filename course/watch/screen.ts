import wrapAnsi from 'wrap-ansi';
import { chalk } from '../../src/text/colour.ts';

export interface Page {
  top: string;
  /** The part that scrolls. */
  body: string;
  keys: string;
}

export interface Screen {
  /** Draws a page. It starts at the top unless it is the same `name`. */
  show(name: string, page: Page): void;
  /** Scrolls by lines, or by whole screens. */
  scroll(count: number, unit?: 'screens'): void;
  /** Takes the terminal over. `leave` gives it back as it was. */
  enter(): void;
  leave(): void;
  isActive(): boolean;
}

export function openScreen(): Screen {
  const { stdin, stdout } = process;
  let shown: { name: string; page: Page } | undefined;
  let isActive = false;
  let offset = 0;
  let height = 1;

  const linesOf = (text: string): string[] =>
    wrap(text, Math.max(20, stdout.columns || 80));

  function draw(): void {
    if (!shown || !isActive) return;

    const top = [...linesOf(shown.page.top), ''];
    const keys = linesOf(shown.page.keys);
    const body = linesOf(shown.page.body);

    height = Math.max(1, (stdout.rows || 24) - top.length - keys.length - 1);
    offset = Math.max(0, Math.min(offset, body.length - height));

    const below = body.length - offset - height;
    const more = below > 0 ? '↓ more: space or arrows' : '';
    const middle = Array.from({ length: height }, (_, i) => body[offset + i]);

    // Each line is cleared and redrawn in place, so nothing flickers.
    const lines = [...top, ...middle, chalk.dim(more), ...keys];
    const frame = lines.map((line = '') => `\x1b[2K${line}`).join('\n');
    stdout.write(`\x1b[H${frame}`);
  }

  stdout.on('resize', draw);

  return {
    show(name, page): void {
      if (name !== shown?.name) offset = 0;
      shown = { name, page };
      draw();
    },

    scroll(count, unit): void {
      offset += unit ? count * Math.max(1, height - 1) : count;
      draw();
    },

    isActive: () => isActive,

    enter(): void {
      isActive = true;
      stdin.setRawMode(true).resume();
      stdout.write('\x1b[?1049h\x1b[?25l');
      draw();
    },

    leave(): void {
      if (!isActive) return;

      isActive = false;
      stdin.setRawMode(false).pause();
      stdout.write('\x1b[?25h\x1b[?1049l');
    },
  };
}

/** Breaks long lines between words, keeping each one's indent. */
function wrap(text: string, width: number): string[] {
  return text
    .replaceAll('\t', '  ')
    .split('\n')
    .flatMap((line) => {
      if (line.length <= width) return [line];

      const indent = /^ {0,12}/.exec(line)?.[0] ?? '';
      const rest = line.slice(indent.length);
      const [first = '', ...others] = wrapAnsi(rest, width - indent.length, {
        hard: true,
        trim: false,
      }).split('\n');

      const later = others.map((part) => part.trimStart()).filter(Boolean);
      return [first, ...later].map((part) => indent + part);
    });
}
