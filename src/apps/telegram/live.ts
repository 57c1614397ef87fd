/** One message in a chat, which can be written again and again. */
export interface Screen {
  /** Resolves when the rate limit allows one more `draw`. */
  ready(): Promise<void>;
  /** Replaces the message's text. It can fail. */
  draw(text: string): Promise<void>;
}

export interface LiveMessage {
  /** Says what the message should read now. Call it as often as you like. */
  show(text: string): void;
  /** Ends the drawing. Resolves once no `draw` is under way, or ever will be. */
  close(): Promise<void>;
}

/** Keeps a message as fresh as the rate limit allows. */
export function liveMessage(screen: Screen): LiveMessage {
  let wanted = '';
  let shown = '';
  let isClosed = false;
  let drawing = Promise.resolve();

  async function catchUp(): Promise<void> {
    if (isClosed || wanted === shown) return;

    await screen.ready();
    if (isClosed || wanted === shown) return;

    // A draft that is lost does no harm: the next one says it all again.
    shown = wanted;
    await screen.draw(shown).catch(() => undefined);
  }

  return {
    show(text: string): void {
      wanted = text;
      drawing = drawing.then(catchUp);
    },
    close(): Promise<void> {
      isClosed = true;
      return drawing;
    },
  };
}
