import { expect, test } from 'vitest';
import { runAgent } from '../../src/agent.ts';
import { withInstructions } from '../../src/guardrails/context.ts';
import { withInputProcessors } from '../../src/guardrails/input.ts';
import { questionEnhancer } from '../../src/guardrails/tutor/enhancer.ts';
import { topicJudge } from '../../src/guardrails/tutor/judge.ts';
import { profanityFilter } from '../../src/guardrails/tutor/profanity.ts';
import { tutorInstructions } from '../../src/guardrails/tutor/study.ts';
import { scene, serve } from './scene.ts';

const server = await serve();
const tutor = withInputProcessors(
  withInstructions(runAgent, tutorInstructions),
  [profanityFilter, topicJudge, questionEnhancer],
);
const ask = (topic, userMessage, { options } = scene()) =>
  tutor({ ...options, tools: [], context: { topic }, userMessage });

test.each([
  ['this shit is hard', 'this [removed] is hard'],
  ['sh1t, fuuuck', '[removed], [removed]'],
  ['FUCKING fractions, asshole!', '[removed] fractions, [removed]!'],
  ['Two fuckfaces', 'Two [removed]'],
  ['😀 shitty bitches 😀', '😀 [removed] [removed] 😀'],
])('the filter cleans "%s"', (text, clean) => {
  expect(profanityFilter(text)).toBe(clean);
});

test.each([
  'If x = 455, what is f(k)?',
  'Do sex chromosomes decide the ABO blood group?',
  'Trafficking in the annals of Assyria, Moby Dick and Emily Dickinson',
  'Is a cockpit flame retardant? Ask in Fukushima or Scunthorpe.',
  'Add an FK constraint to the shiitake and cumin table',
])('the filter leaves "%s" alone', (text) => {
  expect(profanityFilter(text)).toBe(text);
});

test('a question is cleaned, judged and rewritten before the tutor sees it', async () => {
  const turn = scene();

  await ask('maths', 'whats a fucking prime', turn);

  const [question, answer] = await turn.saved();
  expect(question.content).toBe('In maths, what is a [removed] prime?');
  expect(answer.content).toContain('cannot teach maths');
  expect(turn.events[0].text).toBe(`Asking: ${question.content}`);
  expect(JSON.stringify(server.requests)).not.toContain('fuck');
});

test.each([
  ['chemistry', 'What is an acid?', 'done'],
  ['history', 'What is an acid?', 'stopped'],
  ['beekeeping', 'Is beekeeping hard?', 'done'],
  ['maths', 'Why? Give me another example', 'done'],
  ['maths', '42', 'done'],
])('on %s, the practice judge leaves "%s" %s', async (topic, text, status) => {
  expect((await ask(topic, text)).status).toBe(status);
});

test('the judge is told what a follow-up follows', async () => {
  const turn = scene();
  const reply = { role: 'assistant', content: 'Seven is prime.' };
  await turn.options.memory.addMessages([reply]);

  await ask('maths', 'Why?', turn);

  expect(server.requests[0].body.messages[0].content).toContain(reply.content);
});

test('a judge that gives no verdict stops the turn', async () => {
  server.always('Maybe.');

  expect((await ask('maths', 'What is pi?')).reason).toMatch(/^A guard failed/);
});

test('a long question is not rewritten', async () => {
  const turn = scene();
  const text = `whats wrong with this loop\n${'i++;\n'.repeat(50)}`;

  await ask('programming', text, turn);

  expect((await turn.saved())[0].content).toBe(text);
});
