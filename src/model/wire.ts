import { setting } from '../config.ts';
import { chalkStderr } from '../text/colour.ts';
import { plainText, visibleJson } from '../text/plain.ts';

/** The `fetch` that the SDK is given. Under `--wire` it prints what passes. */
export async function fetchModel(
  url: string | URL | Request,
  init?: RequestInit,
): Promise<Response> {
  const isShown = setting('AGENT_WIRE') !== undefined;
  if (isShown) {
    show(`→ ${init?.method} ${new URL(String(url)).pathname}`, init?.body);
  }

  const response = await fetch(url, init);

  // The SDK's time limit ends when `fetch` returns. Reading the body here
  // lets it also catch a server that stalls after the headers.
  const body = await response.text();
  if (isShown) show(`← ${response.status}`, body);

  return new Response(body || null, response);
}

// Headers are never shown: the key travels in one.
function show(title: string, body: unknown): void {
  console.error(chalkStderr.bold(title));
  console.error(chalkStderr.dim(readable(String(body ?? ''))));
}

function readable(body: string): string {
  try {
    return visibleJson(JSON.parse(body));
  } catch {
    return plainText(body);
  }
}
