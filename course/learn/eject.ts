import * as fs from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { root, writeWhole } from '../../bin/bundle.js';
import { AgentError, UsageError } from '../../src/errors.ts';
import { readText } from '../../src/text/file.ts';
import { shortPath } from '../check/report.ts';
import { runChecks } from '../check/run.ts';
import { apps } from '../launch/apps.ts';
import {
  editionsAt,
  filesIn,
  findLesson,
  lessonsUpTo,
} from '../lessons/catalog.ts';
import { programOf } from '../lessons/folders.ts';
import { projectFiles } from '../workspace/project.ts';
import { currentLesson, type Workspace } from '../workspace/workspace.ts';
import type { Outcome } from './status.ts';

type Files = Map<string, string | Buffer>;
type Versions = Record<string, string>;

interface PackageJson {
  dependencies: Versions;
  engines: Versions;
  allowScripts: Record<string, boolean>;
}

const aboutTheCourse = /^(adding|teaching|learning)/;

/** Copies the learner's agent into a project that needs nothing from here. */
export async function eject(
  workspace: Workspace,
  typed?: string,
): Promise<Outcome> {
  if (!typed) throw new UsageError('Say where to put it: eject DIR');

  const { folder } = workspace;
  const target = resolve(typed);

  if (fs.existsSync(target) && !isEmptyFolder(target)) {
    throw new AgentError(`${target} is not empty. Name a new folder.`);
  }
  if (!/^\.\.|:/.test(relative(folder, target))) {
    throw new AgentError('Name a folder outside your workspace.');
  }

  const entry = await chooseEntry(workspace);
  const files = copiesFor(workspace);

  files.set('package.json', packageJson(target, folder, files, entry));
  files.set('tsconfig.json', projectFiles['tsconfig.json'] ?? '');
  files.set('.gitignore', projectFiles['.gitignore'] ?? '');

  for (const [file, contents] of files) {
    writeWhole(join(target, file), contents);
  }

  const caution =
    entry === 'index.ts'
      ? ''
      : "\nLook there first: a lesson's program may hold a drill.";

  const text = `Your agent is now a project of its own, starting at src/${entry}.${caution}

  cd "${shortPath(target)}"
  npm install
  npm start

Keys and data were not copied. To bring them along, copy your .env, and from
${shortPath(folder)} any db.json, agent.sqlite*, mcp.json and notes/.`;
  return { text };
}

/** The learner's code, the practice server and the manual, by their new paths. */
function copiesFor(workspace: Workspace): Files {
  const files: Files = new Map();

  function copy(to: string, ...from: string[]): void {
    files.set(to, fs.readFileSync(join(...from)));
  }

  for (const file of codeFiles(workspace)) {
    copy(`src/${file}`, workspace.folder, file);
  }
  for (const file of filesIn(join(root, 'course/practice'))) {
    copy(`offline/practice/${file}`, root, 'course/practice', file);
  }
  for (const file of filesIn(join(root, 'docs'))) {
    if (!aboutTheCourse.test(file)) copy(`docs/${file}`, root, 'docs', file);
  }

  copy('offline/launch/practice.ts', root, 'course/launch/practice.ts');
  copy('offline/launch/start.ts', root, 'course/eject/start.ts');
  copy('README.md', root, 'course/eject/README.md');
  copy('.env.example', root, '.env.example');

  return files;
}

/** The assistant if it has been reached, else the newest working program. */
async function chooseEntry(workspace: Workspace): Promise<string> {
  const { folder } = workspace;
  const { number } = currentLesson(workspace);

  const verdict = await runChecks({ folder, lessons: lessonsUpTo(number) });
  const failing =
    verdict.failure && (verdict.checks[verdict.passed]?.lesson ?? 1);

  if (failing && (failing < number || number === 1)) {
    throw new AgentError(
      'Your agent does not pass its lessons yet. `npm run learn -- next` ' +
        `shows why, and \`npm run learn -- goto ${number}\` mends it.`,
    );
  }

  const working = failing ? number - 1 : number;
  const hasAssistant = editionsAt(working).has('index.ts');

  return hasAssistant ? 'index.ts' : programOf(findLesson(working).id);
}

/** What the course delivered, and any code that the learner added. */
function codeFiles({ folder, progress }: Workspace, inside = ''): string[] {
  const notCode =
    /^(\.|node_modules$|notes$|(db|mcp|package|package-lock|tsconfig)\.json$)/;

  return fs
    .readdirSync(join(folder, inside), { withFileTypes: true })
    .filter(
      ({ name }) =>
        !notCode.test(name) || (inside && inside + name in progress.delivered),
    )
    .flatMap((entry) => {
      const file = inside + entry.name;
      if (entry.isDirectory()) {
        return codeFiles({ folder, progress }, `${file}/`);
      }

      const isData =
        resolve(folder, file) === resolve(folder, process.env.AGENT_DB ?? '');
      const isCode =
        /\.(m?[jt]s|jsonl?|css)$/.test(file) || file in progress.delivered;

      return isCode && !isData ? [file] : [];
    });
}

function packageJson(
  target: string,
  folder: string,
  files: Files,
  entry: string,
): string {
  const code = [...files]
    .flatMap(([file, contents]) => (/\.m?[jt]s$/.test(file) ? contents : []))
    .join('\n');
  const { dependencies: offered, engines, allowScripts } = packageJsonIn(root);
  const pick = (wanted: (name: string) => boolean): Versions =>
    Object.fromEntries(
      Object.entries(offered).filter(([name]) => wanted(name)),
    );

  const launcher = 'node --import tsx offline/launch/start.ts';
  const run = (file: string): string => `${launcher} src/${file}`;
  const appScripts = Object.entries(apps)
    .filter(([name, app]) => name !== 'chat' && files.has(`src/${app.entry}`))
    .map(([name, app]) => [name, run(app.entry)]);

  const project = {
    name: basename(target)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-'),
    private: true,
    type: 'module',
    engines,
    scripts: {
      start: run(entry),
      ...Object.fromEntries(appScripts),
      file: launcher,
      typecheck: 'tsc',
    },
    dependencies: {
      ...pick(
        (name) => name === 'tsx' || new RegExp(`['"]${name}['"/]`).test(code),
      ),
      ...packageJsonIn(folder).dependencies,
    },
    devDependencies: pick((name) => /^(typescript$|@types\/)/.test(name)),
    allowScripts,
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}

function packageJsonIn(folder: string): PackageJson {
  return JSON.parse(readText(join(folder, 'package.json')) ?? '{}');
}

function isEmptyFolder(path: string): boolean {
  return fs.statSync(path).isDirectory() && fs.readdirSync(path).length === 0;
}
