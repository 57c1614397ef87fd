import { homedir } from 'node:os';
import { exitStatus } from '../../src/apps/command.ts';
import { messageOf } from '../../src/errors.ts';
import { chalk } from '../../src/text/colour.ts';
import { plainText } from '../../src/text/plain.ts';
import type { Outcome } from '../learn/status.ts';
import type { Finding } from './finding.ts';
import { examineInstall, examineNode } from './machine.ts';

type Examination = () => Finding[] | Promise<Finding[]>;

const marks = {
  ok: chalk.green('✓'),
  note: chalk.yellow('!'),
  problem: chalk.red('✗'),
};

/** Looks for what would stop the course. `shell` is the settings less .env. */
export async function doctor(shell: NodeJS.ProcessEnv): Promise<Outcome> {
  const findings: Finding[] = [];
  const lines: string[] = [];

  async function examine(title: string, run: Examination): Promise<void> {
    const found = await (async () => run())().catch((error): Finding[] => [
      { level: 'problem', text: 'It cannot be used.', fix: messageOf(error) },
    ]);

    for (const finding of found) {
      findings.push(finding);
      lines.push(
        `${marks[finding.level]} ${title.padEnd(11)}${safe(finding.text)}`,
      );
      if ('fix' in finding) lines.push(`${' '.repeat(13)}${safe(finding.fix)}`);
    }
  }
  const problems = (): number =>
    findings.filter(({ level }) => level === 'problem').length;

  await examine('Node', examineNode);
  await examine('Install', examineInstall);

  // The rest needs the packages, so it is loaded only if they are sound.
  if (problems() === 0) {
    const { examineSettings } = await import('./settings.ts');
    const { examineStore, examineWorkspace } = await import('./data.ts');
    const { examineEmbeddings, examineModels } = await import('./provider.ts');
    const { examineBrowser } = await import('./browser.ts');

    await examine('.env', () => examineSettings(shell));
    await examine('Workspace', examineWorkspace);
    await examine('Store', examineStore);
    await examine('Model', examineModels);
    await examine('Embeddings', examineEmbeddings);
    await examine('MCP', (await import('./mcp.ts')).examineMcp);
    await examine('Telegram', (await import('./telegram.ts')).examineTelegram);
    await examine('Browser', examineBrowser);
  }

  const summary = problems() ? `${problems()} problem(s).` : 'All is well.';
  return {
    text: `${lines.join('\n')}\n\n${summary} This is safe to paste: it holds no keys.`,
    status: problems() ? exitStatus.failed : exitStatus.done,
  };
}

/** Takes out keys, the user's name, and any text quoted from their data. */
function safe(text: string): string {
  return plainText(text)
    .replaceAll(homedir(), '~')
    .replace(/\b(sk|gsk)[-_][\w*-]{8,}|\bAIza[\w-]{8,}/g, '[secret]')
    .replace(/\/\/[^/\s]*@/g, '//')
    .replace(
      /Unexpected token [\s\S]* is not valid JSON/,
      'it is not valid JSON',
    );
}
