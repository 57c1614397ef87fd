export interface App {
  /** Its entry file, in `src/` or in a workspace. */
  entry: string;
  about: string;
  needsNoModel?: boolean;
  /** A server, to be started afresh whenever the learner saves. */
  reloads?: boolean;
}

/** What `agentlings NAME` runs. Each is also a script in package.json. */
export const apps: Record<string, App> = {
  chat: { entry: 'index.ts', about: 'talk to the agent' },
  copy: {
    entry: 'apps/copy.ts',
    about: 'copy data to another store',
    needsNoModel: true,
  },
  workflow: { entry: 'apps/workflow/main.ts', about: 'run or draw a workflow' },
  trace: {
    entry: 'apps/trace/main.ts',
    about: 'list runs, or draw one',
    needsNoModel: true,
  },
  shop: { entry: 'apps/shop/main.ts', about: 'a local shop for the browser' },
  telegram: { entry: 'apps/telegram/main.ts', about: 'run the Telegram bot' },
  eval: { entry: 'apps/eval/main.ts', about: 'score models on a data set' },
  mcp: { entry: 'apps/mcp/main.ts', about: 'offer the agent to an editor' },
  serve: {
    entry: 'apps/server/main.ts',
    about: 'the playground and the API',
    reloads: true,
  },
  worker: { entry: 'apps/worker/main.ts', about: 'carry out queued runs' },
};
