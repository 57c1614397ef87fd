import { parseArgs } from 'node:util';
import { runAgent } from '../../src/agent.ts';
import { runTerminal } from '../../src/apps/terminal/terminal.ts';
import { UsageError } from '../../src/errors.ts';
import { withInstructions } from '../../src/guardrails/context.ts';
import { withInputProcessors } from '../../src/guardrails/input.ts';
import { questionEnhancer } from '../../src/guardrails/tutor/enhancer.ts';
import { topicJudge } from '../../src/guardrails/tutor/judge.ts';
import { profanityFilter } from '../../src/guardrails/tutor/profanity.ts';
import { Study, tutorInstructions } from '../../src/guardrails/tutor/study.ts';
import type { Agent } from '../../src/types.ts';

function tutor(): Agent {
  return withInputProcessors(withInstructions(runAgent, tutorInstructions), [
    profanityFilter,
    topicJudge,
    questionEnhancer,
  ]);
}

/** What `--naive` does: sets the topic in the prompt, and hopes. */
const naiveTutor: Agent = (options) =>
  runAgent({ ...options, system: tutorInstructions(options.context ?? {}) });

/** Reads this program's own flags, and leaves the rest to the terminal. */
function takeFlags(): { topic?: unknown; naive?: unknown } {
  const options = {
    topic: { type: 'string', default: 'maths' },
    naive: { type: 'boolean' },
  } as const;
  const { values, tokens } = parseArgs({
    options,
    strict: false,
    tokens: true,
  });

  for (const token of tokens.reverse()) {
    if (token.kind !== 'option' || !(token.name in options)) continue;

    process.argv.splice(2 + token.index, token.inlineValue === false ? 2 : 1);
  }
  return values;
}

const { topic, naive } = takeFlags();

await runTerminal({
  // Apart, so that what the naive tutor saves cannot reach the guarded one.
  thread: naive ? 'lesson-15-naive' : 'lesson-15',

  respond(turn) {
    const { data: context } = Study.safeParse({ topic });
    if (!context) {
      throw new UsageError('--topic needs a subject of 1 to 100 characters.');
    }

    const agent = naive ? naiveTutor : tutor();
    return agent({ ...turn, tools: [], context });
  },
});
