import { parseArgs } from 'node:util';
import { inHome } from '../config.ts';
import { UsageError } from '../errors.ts';
import { copyStore } from '../store/copy.ts';
import { isStoreName, sqlPath } from '../store/paths.ts';
import { plainText } from '../text/plain.ts';
import { exitStatus, remark, runCommand } from './command.ts';

const help = `Usage: npm run copy -- FROM TO

Copies all that one store holds to another. Each is a .json or a .sqlite file,
named as in AGENT_DB: a relative path starts from AGENT_HOME.

FROM keeps its data. TO must be new, empty, or an earlier copy of FROM.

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

  const [from, to, ...others] = positionals;
  if (!from || !to || others.length > 0 || !positionals.every(isStoreName)) {
    throw new UsageError('Name two stores, each a .json or a .sqlite file.');
  }

  const { messages, records, rows } = await copyStore(inHome(from), inHome(to));

  const lines = [
    `Messages: ${messages}. Records: ${records}. In ${inHome(to)}`,
  ];
  if (rows) {
    lines.push(`Rows of other tables: ${rows}. In ${sqlPath(inHome(to))}`);
  }
  console.log(plainText(lines.join('\n')));
  remark(`To use the copy, put AGENT_DB=${to} in .env.`);

  return exitStatus.done;
});
