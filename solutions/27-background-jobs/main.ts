// A server, a worker and a client, each as a process that ends by itself.

import { parseArgs } from 'node:util';
import { runAgent } from '../../src/agent.ts';
import { runCommand } from '../../src/apps/command.ts';
import { mainThread } from '../../src/config.ts';
import { UsageError } from '../../src/errors.ts';
import { runLLM } from '../../src/llm.ts';
import type { Engine } from '../../src/runs/carryOut.ts';
import { addRun } from '../../src/runs/changeRun.ts';
import { doJob, sweep } from '../../src/runs/jobs.ts';
import type { Queue } from '../../src/runs/queue.ts';
import { newestRuns } from '../../src/runs/runTable.ts';
import { oneLine } from '../../src/text/plain.ts';
import { getTime } from '../../src/tools/time.ts';
import { getWeather } from '../../src/tools/weather.ts';

const { user } = mainThread;
const thread = 'lesson-27';

const say = (text: string): void => console.log(oneLine(text));

/** An agent that tells each step. It can die just after a tool has run. */
function narrating(dies: boolean): Engine {
  return {
    respond(turn) {
      say(turn.userMessage ? `Starting: ${turn.userMessage}` : 'Resuming.');

      return runAgent({
        ...turn,
        tools: [getWeather, getTime],

        llm(request) {
          say('- asking the model');
          return runLLM(request);
        },

        onEvent(event) {
          turn.onEvent?.(event);
          if (event.type === 'call') say(`- ${event.call.function.name}`);
          if (event.type !== 'result' || !dies) return;

          say('kill -9');
          process.kill(process.pid, 'SIGKILL');
        },
      });
    },
  };
}

/** The least that a queue can be: an array, which dies with its process. */
async function work(engine: Engine): Promise<void> {
  const jobs: string[] = [];
  const queue: Queue = {
    add: async (run) => void jobs.push(run.id),
    close: async () => undefined,
  };

  await sweep(queue);

  // The loop also reaches the jobs that are added on the way.
  for (const id of jobs) await doJob(id, engine, queue);
  say('No more jobs.');
}

async function report(): Promise<void> {
  const runs = await newestRuns(user, thread, 10);

  for (const { request, state, attempt } of runs.reverse()) {
    if (!('message' in request)) continue;

    say(`[${state.status}, attempts: ${attempt}] ${request.message}`);
    if (state.status === 'done') say(`> ${state.text}`);
    if ('reason' in state) say(`> ${state.reason}`);
  }
}

await runCommand(async () => {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { work: flag, die: flag, report: flag },
  });

  if (positionals.length === 0 && !values.work && !values.report) {
    throw new UsageError(
      'Give messages to accept, --work (with --die to be killed) or --report.',
    );
  }

  for (const message of positionals) {
    await addRun(user, { thread, message });
    say(`Accepted: ${message}`);
  }

  if (values.work) await work(narrating(values.die === true));
  if (values.report) await report();
});
