// An experiment: one tool under several names and descriptions. Its code and
// its parameters never change, so any difference comes from the words.

import type { Tool } from '../types.ts';
import type { Subject } from './attempt.ts';
import type { Case } from './cases.ts';
import { type EvalOptions, runEval, type Trial } from './run.ts';

const clear = 'Get the weather in a city now: temperature, wind and rain.';
const vague = 'Gets data.';

const wordings = [
  { name: 'get_weather', description: clear },
  { name: 'get_weather', description: vague },
  { name: 'get_data', description: clear },
  { name: 'get_data', description: vague },
  { name: 'get_data', description: 'Use this for any question about a city.' },
];

const weatherQuestions = [
  'What is the weather in Oslo?',
  'Is it raining in Bergen?',
  'What is the temperature in Cairo?',
  'How strong is the wind in Dublin?',
  'Do I need an umbrella in London?',
  'Should I wear a coat in Berlin today?',
];

const otherQuestions = [
  'What time is it in Tokyo?',
  'Which city is the capital of Peru?',
  'Tell me about the history of Rome.',
  'Read my note called Paris.',
];

export const trialsPerRepeat: number =
  wordings.length * (weatherQuestions.length + otherQuestions.length);

/** How often the tool was chosen, out of the trials that had no error. */
export interface Choices {
  chosen: number;
  asked: number;
}

export interface WordingResult {
  name: string;
  description: string;
  whenNeeded: Choices;
  whenNot: Choices;
  errors: string[];
}

/** Asks the same questions with each wording of the subject's weather tool. */
export async function compareWordings(
  subject: Subject,
  options: EvalOptions,
): Promise<WordingResult[]> {
  const results: WordingResult[] = [];

  for (const wording of wordings) {
    const tools = subject.tools.map((tool) =>
      tool.name === 'get_weather' ? reworded(tool, wording) : tool,
    );
    const ask = (inputs: string[]): Promise<Trial[]> =>
      runEval(inputs.map(caseOf), { ...subject, tools }, options);

    const needed = await ask(weatherQuestions);
    const notNeeded = await ask(otherQuestions);

    results.push({
      ...wording,
      whenNeeded: choicesOf(wording.name, needed),
      whenNot: choicesOf(wording.name, notNeeded),
      errors: [...needed, ...notNeeded].flatMap((trial) => trial.error ?? []),
    });
  }

  return results;
}

function reworded(
  tool: Tool,
  wording: { name: string; description: string },
): Tool {
  const described = { ...tool.definition.function, ...wording };

  return {
    ...tool,
    name: wording.name,
    definition: { type: 'function', function: described },
  };
}

function caseOf(input: string): Case {
  return { id: input, input };
}

function choicesOf(name: string, trials: Trial[]): Choices {
  const attempts = trials.flatMap((trial) => trial.attempt ?? []);
  const chosen = attempts.filter(({ calls }) =>
    calls.some((call) => call.tool === name),
  );

  return { chosen: chosen.length, asked: attempts.length };
}
