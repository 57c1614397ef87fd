import { delimiter, dirname, join } from 'node:path';

// Only these are passed on, so no sample sees a real key or a real database.
const inherited =
  /^(HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|PATHEXT|TE?MP(DIR)?)$/i;

const telemetryOff = {
  DO_NOT_TRACK: '1',
  LANGCHAIN_TRACING_V2: 'false',
  LANGSMITH_TRACING: 'false',
  MASTRA_TELEMETRY_DISABLED: '1',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  npm_config_update_notifier: 'false',
};

/** The whole environment of one sample. */
export function environment(
  mockURL: string,
  folder: string,
): Record<string, string> {
  const system = Object.entries(process.env).filter(([name]) =>
    inherited.test(name),
  );

  return {
    ...Object.fromEntries(system),
    ...telemetryOff,
    // npm scripts must find the same Node that runs the benchmark.
    PATH: dirname(process.execPath) + delimiter + process.env.PATH,
    NODE_ENV: 'production',
    OPENAI_BASE_URL: mockURL,
    OPENAI_API_KEY: 'mock',
    AGENT_MODEL: 'mock',
    AGENT_HOME: folder,
    AGENT_DB: join(folder, 'db.json'),
    AGENT_WORKSPACE: join(folder, 'no-workspace'),
  };
}
