// A chart of every target on the results page: a bar for the ratio that was
// measured, and a mark at its limit.

interface Bar {
  label: string;
  ratio: number;
  limit: number;
}

const [left, scale, rowHeight, most] = [560, 200, 22, 1.6];

const targetRow =
  /^\| (time|memory) \| (.+?) \| (.+?) \| ([\d.]+)x \| ([\d.]+)x \|/gm;

export function chart(page: string): string {
  const bars = page.split(/^### /m).flatMap((section): Bar[] =>
    [...section.matchAll(targetRow)].map(
      ([, what, of, against, ratio, limit]) => ({
        label: `${section.split('\n')[0]}: ${what} of ${of} / ${against}`,
        ratio: Number(ratio),
        limit: Number(limit),
      }),
    ),
  );
  const [width, height] = [
    left + most * scale + 110,
    (bars.length + 2) * rowHeight,
  ];

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="11">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    `<text x="${left}" y="18" font-weight="bold">Ratio (shorter is better). The black mark is the limit.</text>`,
    ...bars.map(draw),
    '</svg>\n',
  ].join('\n');
}

function draw({ label, ratio, limit }: Bar, index: number): string {
  const y = (index + 1.5) * rowHeight;
  const length = Math.min(ratio, most) * scale;
  const mark = left + Math.min(limit, most) * scale;

  const isMet = ratio <= limit;
  const text = label.replaceAll('`', '').replace(/[&<]/g, ' ');
  const figure = `${ratio.toFixed(2)}x${isMet ? '' : ' missed'}`;

  return [
    `<text x="${left - 8}" y="${y + 11}" text-anchor="end">${text}</text>`,
    `<rect x="${left}" y="${y}" width="${length.toFixed(0)}" height="14" fill="${isMet ? '#4c8f6a' : '#c9503c'}"/>`,
    `<rect x="${(mark - 1).toFixed(0)}" y="${y - 2}" width="2" height="18"/>`,
    `<text x="${(Math.max(left + length, mark) + 6).toFixed(0)}" y="${y + 11}">${figure}</text>`,
  ].join('');
}
