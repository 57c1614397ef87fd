import type { Manifest } from '../../course/lessons/lesson.ts';

export const manifest: Manifest = {
  title: 'Streaming',
  goal: 'Show the answer as it is written, and still end with one message.',
  writes: {
    'model/deltas.ts': ['addChunk', 'addCallDelta'],
    'llm.ts': [],
  },
  gives: ['model/stream.ts', 'model/streamCalls.ts', 'model/streamEvents.ts'],
  hints: [
    'Ask of each field: is it appended (text, name, arguments) or kept when it comes (id, finish reason, usage)? Any of them can be missing from a chunk, and then the draft must stay as it was.',
    'In `addChunk`, read `chunk.usage` first, and then return if `chunk.choices[0]` is missing. In `addCallDelta`, if `calls[delta.index]` is missing, put a call with three empty strings there; after that, every delta is treated alike. In `llm.ts`, move the SDK call into a function that gives a completion either way.',
    `\`addCallDelta\` ends:

    if (delta.id) call.id = delta.id;
    call.function.name += delta.function?.name ?? '';
    call.function.arguments += delta.function?.arguments ?? '';

In \`llm.ts\`, with \`request.onText\` set and \`body\` already adapted:

    const stream_options = { include_usage: true };
    const response = await client.chat.completions
      .create({ ...body, stream: true, stream_options }, { signal })
      .asResponse();

    return readStream(response, request);

Put \`.catch(explain)\` on the call to that function, so that it covers both steps.`,
  ],
};
