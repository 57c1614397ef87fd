import { setting } from '../config.ts';
import { AgentError } from '../errors.ts';

const hostName = /^((\*\.)?[a-z\d_-]+(\.[a-z\d_-]+)*|\[[\da-f:]+\])$/;

/** The sites in AGENT_BROWSER_SITES, each as `host:port`. */
export function allowedSites(): string[] {
  const entries = setting('AGENT_BROWSER_SITES')?.split(/[\s,]+/) ?? [];

  return entries.filter(Boolean).flatMap(readSite);
}

/** `example.com`, `*.example.com`, `localhost:8080` or `https://example.com`. */
export function readSite(entry: string): string[] {
  const addresses = entry.includes('://')
    ? [entry]
    : [`https://${entry}`, `http://${entry}`];

  const sites = addresses.map((address) => {
    const url = webAddress(address);

    // A path would look like a limit, and be none.
    if (url && hostName.test(url.hostname) && url.href === `${url.origin}/`) {
      return siteOf(url);
    }
    throw new AgentError(
      `AGENT_BROWSER_SITES has "${entry}", which is not a site. Write each ` +
        'as example.com, *.example.com or localhost:8080, with no path.',
    );
  });

  return [...new Set(sites)];
}

/** Says why an address may not be opened. Undefined if it may. */
export function refusalOf(
  address: string,
  sites: string[],
): string | undefined {
  const url = webAddress(address);
  if (!url) return 'Give a whole address that starts with https:// or http://.';

  const site = siteOf(url);
  const isAllowed = sites.some((allowed) =>
    allowed.startsWith('*.')
      ? site.endsWith(allowed.slice(1))
      : site === allowed,
  );
  if (isAllowed) return undefined;

  return (
    `${url.host} is not an allowed site, so it was not visited. ` +
    'The user can add it to AGENT_BROWSER_SITES.'
  );
}

function webAddress(address: string): URL | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;

  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

function siteOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}
