import { parseArgs } from 'node:util';
import { mainThread } from '../../config.ts';
import { AgentError, messageOf, UsageError } from '../../errors.ts';
import { parseJson } from '../../text/json.ts';
import { visibleJson } from '../../text/plain.ts';
import { maskData, maskSecrets } from '../../text/secrets.ts';
import type { Decisions, LLM } from '../../types.ts';
import { drawMermaid, drawTree, graphOf } from '../../workflow/graph.ts';
import {
  cancelRun,
  resumeRun,
  startRun,
  unfinishedRun,
} from '../../workflow/runs.ts';
import {
  cancelled,
  unfinishedRuns,
  type WorkflowRun,
} from '../../workflow/runTable.ts';
import { mustFit } from '../../workflow/values.ts';
import type { Workflow } from '../../workflow/workflow.ts';
import { exitStatus, remark } from '../command.ts';
import { showList } from './report.ts';
import { watch } from './watch.ts';

const help = `Usage: npm run workflow -- COMMAND

  list                 the workflows, and the runs that are not finished
  run NAME JSON        start a run: run activities '{"city": "Oslo"}'
  resume RUN JSON      answer a waiting run: resume RUN '{"choice": 2}'
                       or in plain words: resume RUN Lisbon
  resume RUN           carry on after a crash, a failure or Ctrl-C
  cancel RUN           end a run for good, and take it off the list
  graph NAME           draw a workflow

  --json               print one JSON object
  --id RUN             with run: name the run yourself
  --mermaid            with graph: print a Mermaid flowchart
  --approve, --deny    with resume: decide a waiting call; --deny also
                       declines a question

Exit status: 0 done, 1 failed, 2 wrong usage, 3 waiting, 130 interrupted.`;

const flag = { type: 'boolean', default: false } as const;
const options = {
  help: { ...flag, short: 'h' },
  id: { type: 'string' },
  json: flag,
  mermaid: flag,
  approve: flag,
  deny: flag,
} as const;

/** The one command that each of these flags goes with. */
const commandOf = {
  id: 'run',
  mermaid: 'graph',
  approve: 'resume',
  deny: 'resume',
};

/** Does what the words after `npm run workflow --` say. Gives the status. */
export async function workflowCommand(
  args: string[],
  workflows: Workflow[],
  prepareModel?: () => Promise<LLM>,
): Promise<number> {
  const parsed = parseArgs({ args, options, allowPositionals: true });
  const { id, json, mermaid, approve, deny } = parsed.values;
  const [command, name, text, ...extra] = parsed.positionals;
  const { user } = mainThread;

  if (parsed.values.help) {
    console.log(help);
    return exitStatus.done;
  }
  if (extra.length > 0) throw new UsageError('Put the JSON in quotes.');

  for (const [key, owner] of Object.entries(commandOf)) {
    if (command !== owner && parsed.values[key as keyof typeof commandOf]) {
      throw new UsageError(`--${key} goes only with ${owner}.`);
    }
  }

  if ((command ?? 'list') === 'list' && name === undefined) {
    showList(workflows, await unfinishedRuns(user), json);
    return exitStatus.done;
  }

  if (command === 'graph' && name && text === undefined) {
    const graph = graphOf(findWorkflow(workflows, name));
    const draw = json ? visibleJson : mermaid ? drawMermaid : drawTree;

    console.log(draw(graph));
    return exitStatus.done;
  }

  if (command === 'cancel' && name && text === undefined) {
    await cancelRun(user, name);

    if (json) console.log(visibleJson({ runId: name, ...cancelled }));
    else remark(`Run ${name} is cancelled.`);
    return exitStatus.done;
  }

  if (command === 'run' && name) {
    const workflow = findWorkflow(workflows, name);
    const input = readJson(text ?? '{}');
    await mustFit(workflow.input, input, 'The input').catch((error) => {
      throw new UsageError(messageOf(error));
    });

    if (id !== undefined) checkId(id);
    const given = { runId: id, llm: await prepareModel?.() };

    return watch(
      (live) => startRun(workflow, input, { ...live, ...given }),
      json,
    );
  }

  if (command === 'resume' && name) {
    const decision = readDecision(text, approve, deny);
    const run = await unfinishedRun(user, name);
    const workflow = findWorkflow(workflows, run.workflow);
    const decisions = decisionsFor(run, decision);
    const given = { decisions, llm: await prepareModel?.() };

    return watch(
      (live) => resumeRun(workflow, name, { ...live, ...given }),
      json,
    );
  }

  throw new UsageError(
    'Give one of: list, run NAME JSON, resume RUN JSON, cancel RUN, graph NAME.',
  );
}

function findWorkflow(workflows: Workflow[], name: string): Workflow<unknown> {
  const found = workflows.find((workflow) => workflow.name === name);
  if (found) return found as Workflow<unknown>;

  const names = workflows.map((workflow) => workflow.name).join(', ');
  throw new UsageError(`There is no workflow ${name}. Workflows: ${names}.`);
}

function checkId(id: string): void {
  if (!/^\w[\w-]{0,63}$/.test(id)) {
    throw new UsageError('An id is up to 64 letters, digits, _ and -.');
  }
  if (maskSecrets(id) !== id) {
    throw new UsageError('That id holds one of your keys. Choose another.');
  }
}

/** What is read here gets stored, so any key in it is masked. */
function readJson(text: string): unknown {
  try {
    return maskData(JSON.parse(text));
  } catch {
    throw new UsageError(
      `That is not JSON: ${text}\n` +
        'Keys and text need double quotes, which your shell must pass on.',
    );
  }
}

type Decision = Decisions[string] | undefined;

function readDecision(
  text: string | undefined,
  approve: boolean,
  deny: boolean,
): Decision {
  if ([text !== undefined, approve, deny].filter(Boolean).length > 1) {
    throw new UsageError('Give just one of an answer, --approve and --deny.');
  }

  if (text === undefined) return approve || deny ? approve : undefined;

  // Plain words are an answer too, but JSON that a shell has mangled is not.
  const isWords = parseJson(text) === undefined && !/^\W*[{["]/.test(text);

  return { answer: isWords ? maskSecrets(text) : readJson(text) };
}

/** A decision goes to the one thing that the person was shown: the first. */
function decisionsFor(
  { runId, state }: WorkflowRun,
  decision: Decision,
): Decisions {
  if (decision === undefined) return {};

  const first = state.status === 'paused' ? state.pending[0] : undefined;
  if (!first) {
    throw new AgentError(
      `Run ${runId} is not waiting for anyone: it is ${state.status}. ` +
        'To carry it on, resume it with no answer.',
    );
  }

  if (first.question && decision === true) {
    throw new UsageError('This run needs an answer.');
  }
  if (!first.question && typeof decision === 'object') {
    throw new UsageError('This run needs --approve or --deny.');
  }
  return { [first.id]: decision };
}
