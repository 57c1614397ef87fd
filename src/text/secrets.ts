import { cachedLast } from '../cached.ts';

const secretName = /(KEY|TOKEN|SECRET|PASSWORD|_PAT)$/;

// Local servers take any word as a key, and a database's password may be
// "postgres". Masking an everyday word would garble the conversation.
const looksSecret = /^(?=.*[\d_A-Z]).{8,}$|^.{20,}$/s;

const fromFiles = new Set<string>();

/** Counts these among the configured secrets from now on. */
export function addSecrets(secrets: string[]): void {
  for (const secret of secrets) fromFiles.add(secret);
}

/**
 * The keys, tokens and passwords among the settings, and any `more`: each in
 * every way that it may be written, longest first.
 */
export function configuredSecrets(more: string[] = []): string[] {
  const named = Object.keys(process.env)
    .filter((name) => secretName.test(name))
    .map((name) => process.env[name]?.trim() ?? '');
  const inUrl = /:\/\/[^:/]*:(.+)@/.exec(process.env.AGENT_DB ?? '')?.[1];

  const found = [...named, ...fromFiles, inUrl ?? ''].filter((it) =>
    looksSecret.test(it),
  );

  return allSpellings(...found, ...more);
}

const allSpellings = cachedLast((...secrets: string[]): string[] => {
  const all = new Set(secrets.filter(Boolean).flatMap(spellings));

  return [...all].sort((a, b) => b.length - a.length);
});

function spellings(secret: string): string[] {
  // In Markdown a model may write `gsk\_123`, which is drawn as `gsk_123`.
  const inMarkdown = secret.replaceAll('_', '\\_');

  return [
    secret,
    encodeURIComponent(secret),
    inJson(secret),
    // A tool's result is JSON inside a message's JSON.
    inJson(inJson(secret)),
    inMarkdown,
    inJson(inMarkdown),
  ];
}

export function maskSecrets(
  text: string,
  secrets: string[] = configuredSecrets(),
): string {
  let masked = text;
  for (const secret of secrets) masked = masked.replaceAll(secret, '[secret]');

  return masked;
}

/** JSON data with its strings masked. Data with no secret stays as it is. */
export function maskData<T>(
  data: T,
  secrets: string[] = configuredSecrets(),
): T {
  if (secrets.length === 0) return data;

  const json = JSON.stringify(data) ?? '';
  if (!secrets.some((secret) => json.includes(inJson(secret)))) return data;

  return JSON.parse(json, (_key, value: unknown) =>
    typeof value === 'string' ? maskSecrets(value, secrets) : value,
  );
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
