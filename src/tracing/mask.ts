import type { Attributes } from '@opentelemetry/api';
import { configuredSecrets, maskSecrets } from '../text/secrets.ts';

/** Makes a function that takes the configured keys out of attributes. */
export function attributeMasker(): (attributes: Attributes) => Attributes {
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

  // A tool's result is JSON inside a message's JSON, so a quote in a password
  // may have been escaped twice.
  const spellings = configuredSecrets().flatMap((secret) => [
    escaped(escaped(secret)),
    escaped(secret),
    secret,
  ]);
  const secrets = [...new Set(spellings)];

  return (attributes) => {
    const masked = { ...attributes };

    for (const [key, value] of Object.entries(attributes)) {
      if (typeof value === 'string') masked[key] = maskSecrets(value, secrets);
    }
    return masked;
  };
}
