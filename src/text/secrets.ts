const secretName = /(KEY|TOKEN|SECRET|PASSWORD)$/;

// Local servers take any word as a key. Masking "ollama" would help nobody.
const shortestSecret = 8;

/** The keys and tokens among the settings, longest first. */
export function configuredSecrets(): string[] {
  return Object.keys(process.env)
    .filter((name) => secretName.test(name))
    .map((name) => process.env[name]?.trim() ?? '')
    .filter((value) => value.length >= shortestSecret)
    .sort((a, b) => b.length - a.length);
}

export function maskSecrets(
  text: string,
  secrets: string[] = configuredSecrets(),
): string {
  let masked = text;
  for (const secret of secrets) masked = masked.replaceAll(secret, '[secret]');

  return masked;
}
