import type {
  AgentResult,
  LLM,
  Memory,
  Pending,
  RunOptions,
  Thread,
  Tool,
} from '../../types.ts';

/** One request from the person: a message, or their decisions. */
export interface Turn extends RunOptions {
  userMessage?: string;
  thread: Thread;
  memory: Memory;
  /** Gives the agent's own tools, plus any that the caller carries out. */
  addTools?: (own: Tool[]) => Tool[];
  /** Goes round the innermost model, and so sees exactly what it is sent. */
  wrapModel?: (llm: LLM) => LLM;
}

/** What a program hands to the terminal. */
export interface TerminalApp {
  respond(turn: Turn): Promise<AgentResult>;
  /** What an earlier run left waiting in this thread. */
  waiting?(memory: Memory, user?: string): Promise<Pending[]>;
  /** The thread to use when there is no `--thread`. */
  thread?: string;
  /** More slash commands, by name. */
  commands?: Record<string, SlashCommand>;
}

export interface Session {
  app: TerminalApp;
  thread: Thread;
  /** Undefined when there is no terminal to ask at. */
  ask?: Ask;
}

/** Asks the person. Undefined if they press Ctrl-C or Ctrl-D instead. */
export type Ask = (question: string) => Promise<string | undefined>;

export interface SlashCommand {
  help: string;
  run(session: Session, argument: string): Promise<void> | void;
}
