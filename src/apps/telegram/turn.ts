// One run of the assistant, shown in a chat.

import { AgentError } from '../../errors.ts';
import { openMemory } from '../../memory.ts';
import { oneLine, plainText, visibleJson } from '../../text/plain.ts';
import type { AgentEvent, AgentResult, Pending } from '../../types.ts';
import { reportError } from '../command.ts';
import type { TerminalApp, Turn } from '../terminal/app.ts';
import { buttonsFor } from './buttons.ts';
import type { Chat } from './chat.ts';
import { fromMarkdown, joined, type Styled, styled } from './format.ts';
import { liveMessage } from './live.ts';
import { messageCharacters } from './split.ts';

export type Assistant = Required<Pick<TerminalApp, 'respond' | 'waiting'>>;

/** What the run ended by asking, and the message that asked it. */
export interface AskedQuestion {
  id: string;
  messageId: number;
}

export async function showTurn(
  assistant: Assistant,
  turn: Omit<Turn, 'memory'>,
  { chat, asker }: { chat: Chat; asker: number },
): Promise<AskedQuestion | undefined> {
  const live = liveMessage(chat);
  const activity = new Set<string>();
  let draft = '';

  function onEvent(event: AgentEvent): void {
    if (event.type === 'text') draft = newestPart(draft + event.text);
    if (event.type === 'notice') activity.add(oneLine(event.text, 500));
    if (event.type === 'call') {
      activity.add(`→ ${oneLine(event.call.function.name)}`);
    }
    // Words that come with calls are not the answer, which is still to come.
    if (event.type === 'reply' && event.message.tool_calls) draft = '';

    const lines = [...activity, draft.trim() || 'Thinking…'];
    live.show(newestPart(plainText(lines.join('\n'))));
  }

  const memory = openMemory(turn.thread, (text) =>
    onEvent({ type: 'notice', text }),
  );

  live.show('Thinking…');
  const result = await assistant
    .respond({ ...turn, memory, onEvent })
    .catch(stopped);
  await live.close();

  const header = styled([...activity].join('\n'), 'italic');
  const text = joined([header, describe(result)], '\n');

  // One thing is asked at a time. The next comes up once this is settled.
  const [pending] = result.status === 'paused' ? result.pending : [];
  const buttons = pending && buttonsFor(pending, asker);
  const messageId = await chat.deliver(text, buttons);

  return pending?.question && { id: pending.id, messageId };
}

/** A draft is one message, so of a long answer it shows the newest part. */
function newestPart(text: string): string {
  if (text.length <= messageCharacters) return text;

  return `…${text.slice(1 - messageCharacters).replace(/^\p{Cs}/u, '')}`;
}

function stopped(error: unknown): AgentResult {
  reportError(error);

  const bug = 'Something went wrong. The terminal that runs me says what.';
  const reason = error instanceof AgentError ? error.message : bug;

  return { status: 'stopped', reason };
}

function describe(result: AgentResult): Styled {
  if (result.status === 'stopped') {
    return styled(plainText(`Stopped: ${result.reason}`));
  }
  if (result.status === 'paused') {
    return joined(result.pending.slice(0, 1).map(describePending));
  }

  const answer = fromMarkdown(result.text);
  return answer.text.trim() ? answer : styled('(The answer was empty.)');
}

/** Shows what is waiting in full: a person cannot approve what is hidden. */
function describePending({ tool, args, question }: Pending): Styled {
  const parts = question
    ? [
        styled(plainText(question.text)),
        styled('Your next message to me is the answer.', 'italic'),
      ]
    : [
        styled(`${oneLine(tool)} needs your approval:`, 'bold'),
        styled(visibleJson(args), 'pre'),
      ];

  return joined(parts, '\n');
}
