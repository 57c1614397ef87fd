/** One line of the doctor's report. Anything but `ok` comes with its fix. */
export type Finding =
  | { level: 'ok'; text: string }
  | { level: 'note' | 'problem'; text: string; fix: string };

export const ok = (text: string): Finding => ({ level: 'ok', text });

export function problem(text: string, fix: string): Finding {
  return { level: 'problem', text, fix };
}

/** Something that only a later lesson, or only some people, will need. */
export function note(text: string, fix: string): Finding {
  return { level: 'note', text, fix };
}
