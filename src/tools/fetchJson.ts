import type * as z from 'zod';
import { isObject } from '../text/json.ts';
import { oneLine } from '../text/plain.ts';

/** A service's reply, once it is known to fit the schema. Throws otherwise. */
export async function fetchJson<Reply>(
  service: string,
  url: string,
  schema: z.ZodType<Reply>,
  signal?: AbortSignal,
): Promise<Reply> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(`Cannot reach the ${service} service.`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);

  const reply = schema.safeParse(body);
  if (response.ok && reply.success) return reply.data;

  // Open-Meteo says why, such as which of its limits has been reached.
  const why = isObject(body) && body.reason ? ` ${body.reason}` : '';

  throw new Error(
    oneLine(`The ${service} service sent no data (${response.status}).${why}`),
  );
}
