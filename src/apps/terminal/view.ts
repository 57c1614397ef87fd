import { setting } from '../../config.ts';
import type { AgentEvent, AssistantMessage } from '../../types.ts';
import { type Loader, logMessage, showLoader } from '../../ui.ts';
import { remark } from '../command.ts';
import { type LiveText, liveText } from './liveText.ts';

export interface View {
  onEvent(event: AgentEvent): void;
  /** Ends the view, and prints the run's answer if it is not there yet. */
  close(answer?: string): void;
}

/** Shows one run as it happens. */
export function openView(): View {
  // What `--wire` prints would be drawn over by a spinner or by live text.
  const showsWire = setting('AGENT_WIRE') !== undefined;
  // A pipe gets only the answer: what it has been sent cannot be taken back.
  const isLive = process.stdout.isTTY && !showsWire;

  let loader: Loader | undefined;
  let live: LiveText | undefined;
  /** The text of the latest reply, as far as it was drawn live. */
  let shown = '';

  function stopSpinning(): void {
    loader?.stop();
    loader = undefined;
  }

  function spin(text: string): void {
    stopSpinning();
    if (!showsWire) loader = showLoader(text);
  }

  function showText(text: string): void {
    live ??= liveText(stopSpinning);

    const rowBefore = live.heldRow();
    live.write(text);

    const row = live.heldRow();
    if (row && row !== rowBefore) spin(row);
  }

  function endText(): void {
    shown = live?.finish() ?? '';
    live = undefined;
  }

  function showReply(message: AssistantMessage): void {
    endText();
    if (!message.tool_calls) return;

    // Words that come with calls are not the answer, which is still to come.
    logMessage(shown ? { ...message, content: null } : message);
    shown = '';
  }

  function onEvent(event: AgentEvent): void {
    if (event.type === 'text') {
      if (isLive) showText(event.text);
      return;
    }

    stopSpinning();
    if (event.type === 'reply') showReply(event.message);
    live?.breakLine();

    if (event.type === 'notice') remark(event.text);
    if (event.type === 'result' && !event.message.status) {
      logMessage(event.message);
    }

    const isCall = event.type === 'call';
    spin(isCall ? `Running ${event.call.function.name}` : 'Thinking');
  }

  function close(answer?: string): void {
    stopSpinning();

    if (answer === undefined) live?.abandon();
    else if (live) endText();

    if (!answer || answer.trim() === shown.trim()) return;

    // A wrapper may have changed the answer since its pieces were drawn.
    if (shown.trim()) remark('The final answer:');
    logMessage({ role: 'assistant', content: answer });
  }

  spin('Thinking');
  return { onEvent, close };
}
