// The shapes that every part of the agent agrees on.

// Messages

/** The model asking for a tool to be run. */
export interface ToolCall {
  id: string;
  type: 'function';
  /** `arguments` is JSON that the model wrote, so it may be wrong. */
  function: { name: string; arguments: string };
  /** Names this call for good. Some providers use an `id` more than once. */
  ticket?: string;
}

export interface SystemMessage {
  role: 'system';
  content: string;
}

export interface UserMessage {
  role: 'user';
  content: string;
  /** Data URLs. They are added on the way to the model, and never stored. */
  images?: string[];
}

export interface AssistantMessage {
  role: 'assistant';
  /** Null when the model only calls tools. */
  content: string | null;
  tool_calls?: ToolCall[];
  /** Why the model would not answer. `content` has the same text. */
  refusal?: string;
  /** What the model thought before it answered. Never part of the answer. */
  reasoning?: string;
  /** Fields that one provider needs back, and that no other may be sent. */
  replay?: Replay;
}

export interface Replay {
  provider: string;
  message?: Record<string, unknown>;
  /** By call id. */
  calls?: Record<string, Record<string, unknown>>;
}

export interface ToolMessage {
  role: 'tool';
  tool_call_id: string;
  content: string;
  /** Marks a stand-in, which counts only until a later result replaces it. */
  status?: 'started' | 'paused';
  /** With `status: 'paused'`: what the tool is waiting for. */
  pending?: Pending[];
}

export type Message =
  SystemMessage | UserMessage | AssistantMessage | ToolMessage;

// The model

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** Facts about one run, such as who is asking. The model never sees them. */
export type Context = Readonly<Record<string, unknown>>;

export type JSONSchema = Record<string, unknown>;

export interface LLMRequest {
  messages: Message[];
  tools?: Tool[];
  /** `provider/model`. Without it, the settings choose. */
  model?: string;
  /** Asks for a reply that is JSON of this shape. */
  format?: { name: string; schema: JSONSchema; strict: boolean };
  context?: Context;
  signal?: AbortSignal;
  /** Is handed the reply's text piece by piece, as it arrives. */
  onText?: (text: string) => void;
}

export interface LLMReply {
  message: AssistantMessage;
  usage: Usage;
}

/** `runLLM` has this shape, and so has everything that wraps it. */
export type LLM = (request: LLMRequest) => Promise<LLMReply>;

// Tools

/** What the model is told about a tool, in the form that goes on the wire. */
export interface ToolDefinition {
  type: 'function';
  function: {
    name: string;
    description?: string;
    parameters?: JSONSchema;
    strict?: boolean | null;
  };
}

export interface Tool {
  name: string;
  definition: ToolDefinition;
  /** A person must say yes to each call. Set it if the tool changes things. */
  needsApproval?: boolean;
  /** How long one call may take. */
  timeoutMs?: number;
  /** Gives back checked arguments, or throws an error that says what is off. */
  parse(args: unknown): unknown;
  run(args: unknown, options: ToolOptions): unknown;
}

/** What a run hands on to each tool that it calls. */
export interface RunOptions {
  context?: Context;
  decisions?: Decisions;
  signal?: AbortSignal;
  onEvent?: (event: AgentEvent) => void;
}

export interface ToolOptions extends RunOptions {
  /** The same each time this call is run: keep a paused call's state by it. */
  ticket: string;
  /** Aborts when the run is stopped or the tool's time is up. */
  signal: AbortSignal;
}

// Waiting for a person

/** One thing that a paused run is waiting for. */
export interface Pending {
  /** The key to use in `decisions`. */
  id: string;
  tool: string;
  args: unknown;
  /** Set when the tool needs an answer, not just a yes or no. */
  question?: { text: string; schema?: JSONSchema };
}

/** Yes, no, or the answer to a question, by `Pending.id`. */
export type Decisions = Record<string, boolean | { answer: unknown }>;

// Memory

/** Which conversation, and whose. */
export interface Thread {
  user: string;
  name: string;
}

/** One thread of one user. */
export interface Memory {
  /** Saves all of these messages, or none. */
  addMessages(messages: Message[]): Promise<void>;
  /** The thread's recent turns, oldest first. */
  getMessages(): Promise<Message[]>;
  /** Runs `work` once no other run, in any process, is using the thread. */
  takeTurn<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
}

// The agent

export interface AgentOptions extends RunOptions {
  /** Leave it out to carry on with a run that paused or was cut off. */
  userMessage?: string;
  tools: Tool[];
  memory?: Memory;
  llm?: LLM;
  system?: string;
  /** How many times one run may ask the model. */
  maxSteps?: number;
}

export type AgentResult =
  | { status: 'done'; text: string }
  | { status: 'paused'; pending: Pending[] }
  | { status: 'stopped'; reason: string };

/** `runAgent` has this shape, and so has everything that wraps it. */
export type Agent = (options: AgentOptions) => Promise<AgentResult>;

export type AgentEvent =
  /** A piece of a reply that is still arriving. */
  | { type: 'text'; text: string }
  /** The model's reply, once it is saved. */
  | { type: 'reply'; message: AssistantMessage; usage: Usage }
  /** A tool is about to run. */
  | { type: 'call'; call: ToolCall }
  /** A call's result, once it is saved. */
  | { type: 'result'; message: ToolMessage }
  /** Something that a wrapper or a tool wants the person to know. */
  | { type: 'notice'; text: string };
