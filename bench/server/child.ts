// The server's side of the line to the benchmark that started it.

import { counts } from '../agents/task.ts';

export interface Report {
  toolRuns: number;
  megabytes: number;
}

export function announce(url: string): void {
  process.send?.(url);

  process.on('message', () => {
    const megabytes = process.resourceUsage().maxRSS / 1024;
    process.send?.({ toolRuns: counts.toolRuns, megabytes } satisfies Report);
  });
  process.on('disconnect', () => process.exit());
}
