// A prompt that quotes a web page, and ends with an instruction about it.

export interface PagePrompt {
  lines: string[];
  instruction: string;
}

export function pageIn(prompt: string): PagePrompt | undefined {
  const [, page, instruction] =
    /^Page:\n((?:>.*\n)+)\nInstruction: ([\s\S]*)$/.exec(prompt) ?? [];
  if (!page || !instruction) return;

  const lines = page.trimEnd().split('\n');
  return { lines: lines.map((line) => line.slice(2)), instruction };
}
