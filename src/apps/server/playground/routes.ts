import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Hono } from 'hono';
import { setting } from '../../../config.ts';
import { AgentError, messageOf } from '../../../errors.ts';
import { configuredModel } from '../../../model/providers.ts';
import { labelOf } from '../../eval/outcome.ts';
import { evalRoutes } from './evals.ts';

export interface ServerInfo {
  /** Differs each time that the server starts. */
  start: string;
  /** As it is to be shown. */
  model: string;
  /** Why the newest code is not what runs. The launcher sets it. */
  brokenSave?: string;
}

const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agentlings playground</title>
<link rel="stylesheet" href="style.css">
<script type="module" src="main.js"></script>
</html>`;

const files = [
  ['/main.js', 'main.ts', 'javascript'],
  ['/style.css', 'style.css', 'css'],
] as const;

// A second line of defence: even if markup got in, it could load or run
// nothing. And no other site can frame the page to steal a click on Approve.
const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

function headers(type: string): Record<string, string> {
  return {
    'Content-Type': `text/${type}; charset=utf-8`,
    'Content-Security-Policy': policy,
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  };
}

/** The page, which holds no data, and under /api the routes that only it needs. */
export function playgroundRoutes(): Hono {
  const app = new Hono();
  const start = randomUUID();

  app.get('/', (c) => c.body(html, 200, headers('html')));

  for (const [path, source, type] of files) {
    let built: Promise<string> | undefined;

    app.get(path, async (c) => {
      built ??= build(source);
      return c.body(await built, 200, headers(type));
    });
  }

  app.get('/api/playground', (c) => {
    const model = labelOf(configuredModel());
    const brokenSave = setting('AGENT_BROKEN_SAVE');

    return c.json({ start, model, brokenSave } satisfies ServerInfo);
  });

  return app.route('/api/evals', evalRoutes());
}

/** A file of page/ with all that it imports, built in memory. */
async function build(source: string): Promise<string> {
  const esbuild = await import('esbuild');

  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: fileURLToPath(new URL('./page/', import.meta.url)),
      entryPoints: [source],
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'error',
    });
    return outputFiles[0]?.text ?? '';
  } catch (error) {
    if (source !== 'main.ts') throw new AgentError(messageOf(error));

    // The page itself is broken, so this stands in until the next save.
    return `document.body.innerText = ${JSON.stringify(messageOf(error))};
      setInterval(async () => {
        if ((await fetch('.')).ok) location.reload();
      }, 2000);`;
  }
}
