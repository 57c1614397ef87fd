// A copy may replace only what its source also has, or once had. So a source
// keeps a digest of each part that it has handed out. A part that still has
// such a digest is an earlier copy, which nobody has changed since.

import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { inHome } from '../config.ts';
import { AgentError } from '../errors.ts';
import { shownPath, sqlPath } from './paths.ts';
import { openSql } from './sql.ts';

const tables = 'CREATE TABLE IF NOT EXISTS copies (digest TEXT PRIMARY KEY)';

export interface CopyCheck {
  /** Throws unless the items `now` may take the place of the `old` ones. */
  mayReplace(part: string, old: unknown[], now: unknown[]): void;
  /** Throws, and says that the target holds other things of this kind. */
  refuse(what: string): never;
  /** Call it once the copy is made, so that the next one knows it. */
  remember(): Promise<void>;
}

export async function openCopyCheck(
  from: string,
  to: string,
): Promise<CopyCheck> {
  const sql = await openSql(tables, sqlPath(from));
  const rows = await sql.all<{ digest: string }>('SELECT digest FROM copies');

  const earlier = new Set(rows.map(({ digest }) => digest));
  const handedOut = new Set<string>();

  // With the source's name, since db.json and agent.sqlite share this table.
  const digestOfPart = (part: string, items: string[]): string =>
    digestOf([basename(shownPath(from)), part, items.toSorted()]);

  function refuse(what: string): never {
    throw new AgentError(
      `${shownPath(to)} already holds other ${what}, so nothing was copied. ` +
        adviceFor(to),
    );
  }

  return {
    refuse,

    mayReplace(part, old, now) {
      const oldItems = old.map(digestOf);
      const newItems = now.map(digestOf);

      const kept = new Set(newItems);
      const onlyAdds = oldItems.every((item) => kept.has(item));

      if (!onlyAdds && !earlier.has(digestOfPart(part, oldItems))) refuse(part);
      handedOut.add(digestOfPart(part, newItems));
    },

    remember: () =>
      sql.transaction(async (tx) => {
        const add = 'INSERT INTO copies VALUES (?) ON CONFLICT DO NOTHING';

        for (const digest of handedOut) await tx.run(add, [digest]);
      }),
  };
}

function adviceFor(target: string): string {
  return target === inHome('agent.sqlite')
    ? "Keep that file: db.json's runs, traces and vectors are in it too. " +
        'Copy to a new name, such as new.sqlite.'
    : 'Copy to a new store, or move that one away first.';
}

function digestOf(item: unknown): string {
  const text = JSON.stringify(item, (_, value) =>
    value instanceof Uint8Array ? [Buffer.from(value).toString('hex')] : value,
  );

  return createHash('sha256').update(text).digest('base64');
}
