import { setting } from '../../config.ts';
import type { AgentEvent } from '../../types.ts';
import { type Loader, logMessage, showLoader } from '../../ui.ts';
import { remark } from '../command.ts';

export interface View {
  onEvent(event: AgentEvent): void;
  /** Ends the view, and prints the run's answer if it has one. */
  close(answer?: string): void;
}

/** Shows one run as it happens. */
export function openView(): View {
  let loader: Loader | undefined;

  function spin(text: string): void {
    loader?.stop();
    // The spinner would draw over what `--wire` prints.
    loader = setting('AGENT_WIRE') ? undefined : showLoader(text);
  }

  function onEvent(event: AgentEvent): void {
    if (event.type === 'text') return;
    loader?.stop();

    if (event.type === 'call') {
      spin(`Running ${event.call.function.name}`);
      return;
    }

    if (event.type === 'notice') remark(event.text);
    if (event.type === 'result' && !event.message.status) {
      logMessage(event.message);
    }
    if (event.type === 'reply' && event.message.tool_calls) {
      logMessage(event.message);
    }
    spin('Thinking');
  }

  spin('Thinking');

  return {
    onEvent,
    close(answer?: string): void {
      loader?.stop();
      if (answer) logMessage({ role: 'assistant', content: answer });
    },
  };
}
