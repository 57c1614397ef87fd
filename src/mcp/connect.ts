import { existsSync } from 'node:fs';
import {
  Client,
  type Tool as ListedTool,
  ProtocolError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { AgentError, codeOf, messageOf } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { maskSecrets } from '../text/secrets.ts';
import { childTransport } from './child.ts';
import type { ServerConfig } from './config.ts';

const identity = { name: 'agentlings', version: '0.1.0' };

export interface Connection {
  client: Client;
  listed: ListedTool[];
  /** What went wrong, in a line that is safe to show. */
  explain(error: unknown): string;
}

/** Starts or reaches one server, and asks for its tools. */
export async function connect(
  config: ServerConfig,
  signal: AbortSignal,
): Promise<Connection> {
  const { url, headers, timeoutSeconds, secrets } = config;
  const options = { signal, timeout: timeoutSeconds * 1000 };

  let log = '';
  function onLog(text: string): void {
    log = maskSecrets(log + text, secrets).slice(-2000);
  }

  function explain(error: unknown): string {
    const said = log.trim() && ` It printed: ${telling(log)}`;

    return oneLine(maskSecrets(describe(error, config) + said, secrets), 500);
  }

  async function open(mode: 'auto' | 'legacy'): Promise<Connection> {
    const client = new Client(identity, { versionNegotiation: { mode } });
    const transport = url
      ? new StreamableHTTPClientTransport(new URL(url), {
          requestInit: { headers },
        })
      : childTransport(config, onLog);

    signal.throwIfAborted();
    signal.addEventListener('abort', () => void transport.close());

    try {
      await client.connect(transport, options);
      if (!client.getServerCapabilities()?.tools) {
        return { client, listed: [], explain };
      }

      // The SDK walks every page of the list.
      const { tools } = await client.listTools(undefined, options);
      return { client, listed: tools, explain };
    } catch (error) {
      await transport.close();

      const wasRefused = mode === 'legacy' && error instanceof ProtocolError;
      if (wasRefused) return open('auto');

      throw new AgentError(explain(error));
    }
  }

  // Some older programs hang or exit if asked which protocol they speak, while
  // a newer one refuses the 2025 greeting politely. So that comes first.
  return open(url ? 'auto' : 'legacy');
}

function describe(error: unknown, config: ServerConfig): string {
  const { command, cwd, url, timeoutSeconds } = config;
  const message = messageOf(error);

  if (codeOf(error) === 'ENOENT') {
    return existsSync(cwd)
      ? `there is no program "${command}". Install it, or give its full ` +
          'path. Arguments go in "args".'
      : `there is no folder ${cwd}.`;
  }
  if (/timed out/.test(message)) {
    return `it gave no answer in ${timeoutSeconds} seconds.`;
  }
  if (
    url &&
    /\b40[13]\b|unauthorized/i.test(`${Object(error).status} ${message}`)
  ) {
    return 'it refused the token. Check its "headers".';
  }
  if (url && /fetch failed/.test(message)) {
    return `cannot reach ${new URL(url).host}.`;
  }
  return message.replace(/\.?$/, '.');
}

/** The line of a log that is likeliest to say why. */
function telling(log: string): string | undefined {
  const lines = log.trim().split('\n');

  return lines.findLast((line) => /error:/i.test(line)) ?? lines.at(-1);
}
