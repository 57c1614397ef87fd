// Local servers often leave a model's thinking in its text, between tags. So
// does Gemini's API, for the Gemma models.

const openingTags = ['<think>', '<thinking>', '<thought>'];

// Some templates put the opening tag in the prompt, so only its partner comes
// back. One that follows a space or is in quotes is being talked about.
const loneClosingTag = /(?<![ `'"(])<\/think>(?![`'"])/;

/** Parts a reply's text into what the model thought and what it answered. */
export function splitThinking(text: string): {
  answer: string;
  thinking: string;
} {
  const start = text.trimStart();
  const opening = openingTags.find((tag) => start.startsWith(tag));

  if (opening) {
    const closing = closingTagOf(opening);
    const [thinking = '', ...rest] = start.slice(opening.length).split(closing);

    return {
      thinking: thinking.trim(),
      answer: rest.join(closing).trimStart(),
    };
  }

  const lone = loneClosingTag.exec(text);
  const before = text.slice(0, lone?.index);
  if (!lone || before.includes('<think>') || endsInCode(before)) {
    return { thinking: '', answer: text };
  }

  const answer = text.slice(lone.index + lone[0].length).trimStart();
  return { thinking: before.trim(), answer };
}

/**
 * Passes on the pieces of a text, without the thinking at its start. A tag
 * may be split anywhere, so what could still become one is held back.
 */
export function withoutThinking(onText: (text: string) => void): {
  write(piece: string): void;
  end(): void;
} {
  let state: 'start' | 'thinking' | 'gap' | 'answer' = 'start';
  let closing = '';
  let held = '';

  function write(piece: string): void {
    held += piece;

    if (state === 'start' && piece.trim()) {
      const start = held.trimStart();
      const opening = openingTags.find((tag) => start.startsWith(tag));

      if (opening) {
        closing = closingTagOf(opening);
        state = 'thinking';
      } else if (!openingTags.some((tag) => tag.startsWith(start))) {
        state = 'answer';
      }
    }

    if (state === 'thinking') {
      const at = held.indexOf(closing);
      held = held.slice(at === -1 ? -closing.length : at + closing.length);
      if (at !== -1) state = 'gap';
    }

    if (state === 'gap') {
      held = held.trimStart();
      if (held) state = 'answer';
    }

    if (state === 'answer' && held) {
      onText(held);
      held = '';
    }
  }

  function end(): void {
    if (state === 'start' && held.trim()) onText(held);
  }

  return { write, end };
}

function closingTagOf(opening: string): string {
  return opening.replace('<', '</');
}

function endsInCode(text: string): boolean {
  return text.split('`').length % 2 === 0;
}
