import { chalk } from '../../text/colour.ts';
import { markdownStream } from '../../text/markdownStream.ts';
import { safeStream } from '../../text/safeStream.ts';

/** One reply, drawn on stdout while it arrives. */
export interface LiveText {
  write(piece: string): void;
  /** The row of a table that is waiting for the rest. */
  heldRow(): string | undefined;
  /** Moves to a fresh line, so that something else can be printed. */
  breakLine(): void;
  /** Draws what is left, and gives back all the text that was written. */
  finish(): string;
  /** Ends a reply that will never be whole, and says so. */
  abandon(): void;
}

/** `makeRoom` is called before anything is drawn. */
export function liveText(makeRoom: () => void): LiveText {
  const safe = safeStream();
  const markdown = markdownStream();
  let all = '';
  let isMidLine = false;

  function print(text: string): void {
    if (!text) return;

    makeRoom();
    process.stdout.write(text);
    isMidLine = !text.endsWith('\n');
  }

  return {
    write(piece: string): void {
      all += piece;
      print(markdown.write(safe.write(piece)));
    },

    heldRow: markdown.heldRow,
    breakLine: () => print(isMidLine ? '\n' : ''),

    finish(): string {
      print(markdown.write(safe.end()) + markdown.end());
      return all;
    },

    // What `safe` still holds may be most of a key, so it stays there.
    abandon: () => print(`${markdown.end()}${chalk.yellow('[unfinished]')}\n`),
  };
}
