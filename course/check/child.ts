// The process in which checks run. It loads the slow libraries while it waits
// for its order, so that a verdict follows a save at once.
import OpenAI from 'openai';
import { run, saveCompiledCode } from '../../bin/bundle.js';
import { startPracticeServer } from '../practice/server.ts';
import type { Check } from './check.ts';
import { describeFailure } from './failure.ts';
import { lendLibraries, libraries } from './libraries.ts';
import {
  keepRequestsLocal,
  practiceSettings,
  runInSandbox,
} from './sandbox.ts';
import { checkMs, type Failure, type Order, type Report } from './verdict.ts';

function report(message: Report): Promise<unknown> {
  return new Promise((sent) => process.send?.(message, sent));
}

async function warmUp(): Promise<void> {
  await Promise.all([
    ...Object.values(libraries).map((load) => load()),
    new OpenAI().chat.completions.create({
      model: 'practice',
      messages: [{ role: 'user', content: 'Hello' }],
    }),
  ]);
  server.reset();
}

async function carryOut({ bundle, folder, borrows }: Order): Promise<void> {
  let timer: NodeJS.Timeout | undefined;

  const end = (failure?: Failure): unknown => {
    saveCompiledCode();
    return report({ type: 'ended', failure });
  };
  const fail = (error: unknown): unknown =>
    end(describeFailure(error, server, folder));
  const hang = (): unknown =>
    end({
      kind: 'hang',
      problem:
        `Your code had not finished after ${checkMs / 1000} seconds. Look ` +
        'for an endless loop, or an await on something that never ends.',
    });

  process.on('uncaughtException', fail);

  try {
    await lendLibraries(borrows);

    const { checks } = (await run(bundle)) as {
      checks: (Check & { lesson: number })[];
    };
    await report({ type: 'loaded', checks });

    for (const check of checks) {
      timer = setTimeout(hang, checkMs);
      await runInSandbox(check, server, process.cwd());
      clearTimeout(timer);

      await report({ type: 'passed' });
    }
    end();
  } catch (error) {
    fail(error);
  }
}

process.on('disconnect', () => process.exit());
keepRequestsLocal();

const server = await startPracticeServer();
Object.assign(process.env, practiceSettings(server));

if (process.argv.includes('--warm')) await warmUp();

process.once('message', carryOut);
report({ type: 'ready' });
