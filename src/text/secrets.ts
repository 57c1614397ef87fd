const secretName = /(KEY|TOKEN|SECRET|PASSWORD)$/;

// Local servers take any word as a key, and a database's password may be
// "postgres". Masking an everyday word would garble the conversation.
const looksSecret = /^(?=.*[\d_A-Z]).{8,}$|^.{20,}$/s;

/** The keys, tokens and passwords among the settings, longest first. */
export function configuredSecrets(): string[] {
  const named = Object.keys(process.env)
    .filter((name) => secretName.test(name))
    .map((name) => process.env[name]?.trim() ?? '');
  const inUrl = /:\/\/[^:/]*:(.+)@/.exec(process.env.AGENT_DB ?? '')?.[1];

  // In Markdown a model may write `gsk\_123`, which is drawn as `gsk_123`.
  const spellings = [...named, inUrl ?? '']
    .filter((value) => looksSecret.test(value))
    .flatMap((value) => [value, value.replaceAll('_', '\\_')]);

  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

export function maskSecrets(
  text: string,
  secrets: string[] = configuredSecrets(),
): string {
  let masked = text;
  for (const secret of secrets) masked = masked.replaceAll(secret, '[secret]');

  return masked;
}
