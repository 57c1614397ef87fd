const start = '<!-- results:start -->';
const end = '<!-- results:end -->';

/** Puts a scenario's section into the page's results, and keeps the others. */
export function publish(page: string, name: string, text: string): string {
  const [before, rest] = page.split(start);
  const [block, after] = rest?.split(end) ?? [];
  if (block === undefined || after === undefined) {
    throw new Error(`The page needs the lines ${start} and ${end}.`);
  }

  const others = block
    .split(/^### /m)
    .map((section) => section.trim())
    .filter((section) => section && section.split(/\s/)[0] !== name);

  const sections = [...others, `${name}\n\n${text}`]
    .sort()
    .map((section) => `### ${section}`);

  return [before + start, ...sections, end + after].join('\n\n');
}
