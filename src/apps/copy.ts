import { parseArgs } from 'node:util';
import { setting } from '../config.ts';
import { UsageError } from '../errors.ts';
import { copyStore } from '../store/copy.ts';
import {
  isPostgres,
  isStoreName,
  shownPath,
  sqlPath,
  storePath,
} from '../store/paths.ts';
import { plainText } from '../text/plain.ts';
import { exitStatus, remark, runCommand } from './command.ts';

const help = `Usage: npm run copy -- FROM TO

Copies all that one store holds to another. Each is a .json file, a .sqlite file
or a postgres:// URL. A relative path starts from AGENT_HOME. The word AGENT_DB
stands for that setting, and keeps a password off the command line.

FROM keeps its data. TO must be new, or an earlier copy of FROM, which is brought
up to date. If TO has anything of its own, nothing is copied.

Example: npm run copy -- db.json agent.sqlite`;

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: 'boolean', short: 'h' } },
  });

  if (values.help) {
    console.log(help);
    return exitStatus.done;
  }

  const inUse = setting('AGENT_DB') ?? 'db.json';
  const names = positionals.map((name) => (name === 'AGENT_DB' ? inUse : name));

  const [from, to, ...others] = names;
  if (!from || !to || others.length > 0 || !names.every(isStoreName)) {
    throw new UsageError(
      'Name two stores, each a .json or a .sqlite file, or a postgres:// URL.',
    );
  }
  const target = storePath(to);

  const { messages, records, rows } = await copyStore(storePath(from), target);

  const lines = [
    `Messages: ${messages}. Records: ${records}. In ${shownPath(target)}`,
  ];
  if (rows) {
    lines.push(
      `Rows of other tables: ${rows}. In ${shownPath(sqlPath(target))}`,
    );
  }
  console.log(plainText(lines.join('\n')));

  if (to !== inUse) {
    const value = isPostgres(to) ? 'that URL' : to;
    remark(`To use the copy, put AGENT_DB=${value} in .env.`);
  }

  return exitStatus.done;
});
