import { createParser } from 'eventsource-parser';
import {
  isOver,
  type NumberedEvent,
  type State,
} from '../../../../runs/run.ts';

/** A run, as the server lists it. */
export type ListedRun = State & {
  id: string;
  createdAt: string;
  message?: string;
  workflow?: string;
  input?: unknown;
};

/** The server answered, and the answer was no. */
export class Refusal extends Error {
  status = 0;
}

async function request(path: string, init: RequestInit): Promise<Response> {
  // A cookie would also go to every other server on localhost.
  const token = sessionStorage.getItem('token');
  const headers = new Headers(init.headers);
  if (token) headers.set('Authorization', `Bearer ${token}`);

  const response = await fetch(`api/${path}`, { ...init, headers }).catch(
    () => {
      throw new Error('The server is not answering. Look at its terminal.');
    },
  );
  if (response.ok) return response;

  const { status, statusText } = response;
  const { error = statusText } = await response.json().catch(() => ({}));
  throw Object.assign(new Refusal(error), { status });
}

/** Gets from the API, or with a body, posts to it. */
export async function api<Reply>(path: string, body?: object): Promise<Reply> {
  const post = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  };

  return (await request(path, body ? post : {})).json();
}

/**
 * Hands on each of a run's events after number `seen`, until the run is over.
 * `EventSource` would reconnect by itself, but it cannot send a token.
 */
export async function follow(
  run: string,
  seen: number,
  signal: AbortSignal,
  onEvent: (event: NumberedEvent) => void,
  onLink: (isUp: boolean) => void,
): Promise<void> {
  let last = seen;
  let hasEnded = false;

  const parser = createParser({
    onEvent({ data }) {
      const event: NumberedEvent = JSON.parse(data);

      last = event.number;
      hasEnded = event.type === 'status' && isOver(event.status);
      onEvent(event);
    },
  });

  while (!signal.aborted) {
    try {
      const headers = { 'Last-Event-ID': String(last) };
      const reply = await request(`runs/${run}/events`, { headers, signal });
      onLink(true);
      if (reply.status === 204) return;

      const reader = reply.body
        ?.pipeThrough(new TextDecoderStream())
        .getReader();
      while (reader) {
        const { done, value } = await reader.read();
        if (done) break;
        parser.feed(value);
      }
      if (hasEnded) return;
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) throw error;
    }

    onLink(false);
    parser.reset();
    await sleep(500);
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
