import type { EventSourceMessage } from 'eventsource-parser';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { AgentError } from '../../../src/errors.ts';
import type { RunEvent } from '../../../src/runs/run.ts';
import { oneLine } from '../../../src/text/plain.ts';

export async function post(url: string, body: object): Promise<Response> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });

  console.log(`POST: ${response.status}`);
  return response;
}

/** Prints a stream's events. If it hangs up at one, it gives that one. */
export async function listen(
  response: Response,
  { dropAt }: { dropAt?: RunEvent['type'] } = {},
): Promise<EventSourceMessage | undefined> {
  if (!response.ok) throw new AgentError(await response.text());

  const messages = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());

  for await (const message of messages ?? []) {
    const event: RunEvent = JSON.parse(message.data);
    const number = (message.id ?? '').padStart(3);

    console.log(`${number} ${event.type.padEnd(7)}${oneLine(gist(event), 50)}`);

    if (event.type === dropAt) {
      console.log('The connection drops.');
      return message;
    }
  }
  return undefined;
}

function gist(event: RunEvent): string {
  switch (event.type) {
    case 'status':
      return 'reason' in event ? event.reason : event.status;
    case 'text':
      return event.text;
    case 'call':
      return event.call.function.name;
    case 'reply':
    case 'result':
      return event.message.content || '(asks for a tool)';
    default:
      return '';
  }
}
