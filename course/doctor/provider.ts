import * as z from 'zod';
import { callModel } from '../../src/callModel.ts';
import { messageOf } from '../../src/errors.ts';
import { embed } from '../../src/model/embed.ts';
import { embeddingModel } from '../../src/model/embeddings.ts';
import { ModelError } from '../../src/model/errors.ts';
import { configuredModels, isPractice } from '../../src/model/providers.ts';
import { defineTool } from '../../src/tool.ts';
import { startPractice } from '../launch/practice.ts';
import { type Finding, note, ok, problem } from './finding.ts';

const getWeather = defineTool({
  name: 'get_weather',
  description: 'Get the weather in a city.',
  parameters: z.object({ city: z.string() }),
  run: () => undefined,
});

/** Makes one small real request to each chosen model. */
export async function examineModels(): Promise<Finding[]> {
  await startPractice();
  const names = configuredModels()
    .split(',')
    .map((name) => name.trim());

  return Promise.all(names.filter(Boolean).map(examineModel));
}

async function examineModel(model: string): Promise<Finding> {
  const name = isPractice(model) ? `${model} (not a language model)` : model;

  try {
    const { message } = await callModel({
      model,
      messages: [{ role: 'user', content: 'What is the weather in Oslo?' }],
      tools: [getWeather],
    });

    if (message.tool_calls?.[0]?.function.name === getWeather.name) {
      return ok(`${name} is reachable, exists, and makes a tool call`);
    }
    return problem(
      `${name} answers, but it did not call the tool.`,
      'Choose a model that is trained for tools. See docs/providers.md.',
    );
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;

    return problem(`${name} failed.`, error.message);
  }
}

export async function examineEmbeddings(): Promise<Finding[]> {
  try {
    const model = embeddingModel();
    if (model === 'off') return [ok('switched off')];

    await embed(['Hello']);
    return [ok(`${model} answers`)];
  } catch (error) {
    return [note('Recall (lesson 14) will be skipped.', messageOf(error))];
  }
}
