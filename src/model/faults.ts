// Providers agree on little about errors, so a fault is known by its words too.

import {
  APIConnectionError,
  APIConnectionTimeoutError,
  type APIError,
} from 'openai';

export type ModelFault =
  // These tend to pass. A slip is bad output that the provider itself caught.
  | 'rate-limit'
  | 'server'
  | 'slip'
  // Another model may do better.
  | 'unreachable'
  | 'timeout'
  | 'key'
  | 'credit'
  | 'quota'
  | 'model'
  | 'garbled'
  | 'reply'
  | 'refusal'
  // The request must change: be shorter, drop its format, use the other API.
  | 'context'
  | 'format'
  | 'api'
  | 'request';

const noCredit =
  /insufficient_quota|credit balance is too low|credits are depleted/i;
// A day's or a month's allowance, at Anthropic, OpenRouter and Gemini. It comes
// as a rate limit, and Gemini even names a wait, but none that short will help.
const noQuota = /reached your .*usage limits|models-per-day|PerDayPer/;
const badKey = /API key not valid|valid API key|API key expired/i;
const slip =
  /tool_use_failed|json_validate_failed|output_parse_failed|malformed_function/i;
const noModel =
  /model_not_found|model_decommissioned|not a valid model|model not exist/i;
// OpenRouter and OpenAI also answer so for a model that is there, and say why.
const barredModel =
  /no endpoints \w+ (that|matching)|must be verified|does not have access/i;
const tooLong = [
  /context.(length|window|size)/i, // OpenAI, and most who copy it
  /prompt is too long/i, // Anthropic
  /input token count.* exceeds/i, // Gemini
  /input tokens exceed|reduce the length of the messages/i, // OpenAI, Groq
  /request too large/i, // More than a minute's allowance: no wait can help.
  /longer than the maximum model length/i, // vLLM
  /no user query found/i, // Ollama, having cut the question off to fit
];

/** Which kind of fault an error from the SDK is. */
export function faultOf(error: APIError): ModelFault {
  if (error instanceof APIConnectionTimeoutError) return 'timeout';
  if (error instanceof APIConnectionError) {
    return wasCut(error) ? 'server' : 'unreachable';
  }

  const { code, type, param } = error;
  const details = JSON.stringify(bodyOf(error).details);
  const words = [code, type, param, wordsOf(error), details].join(' ');
  const status = statusOf(error);

  if (status === 401 || badKey.test(words)) return 'key';
  if (status === 402 || noCredit.test(words)) return 'credit';
  if (noQuota.test(words)) return 'quota';
  if (slip.test(words)) return 'slip';
  if (status === 413 || tooLong.some((sign) => sign.test(words))) {
    return 'context';
  }
  if (status === 429 || /rate_limit/.test(words)) return 'rate-limit';
  if (status === 408 || status >= 500) return 'server';

  if (/v1\/responses|'reasoning_effort' does not/.test(words)) return 'api';
  if (/response.format|json_schema/i.test(words)) return 'format';
  if (barredModel.test(words)) return 'request';

  return status === 404 || noModel.test(words) ? 'model' : 'request';
}

/** What some providers add to OpenAI's four fields. */
interface ErrorBody {
  /** Groq's. */
  status_code?: number;
  /** Gemini's, which name the quota that ran out. */
  details?: unknown;
  /** OpenRouter's. `raw` is what the provider behind it said. */
  metadata?: { raw?: string; headers?: Record<string, string> };
}

function bodyOf({ error }: APIError): ErrorBody {
  return error ?? {};
}

/** All that the provider said in words. */
export function wordsOf(error: APIError): string {
  const raw = bodyOf(error).metadata?.raw;

  return raw ? `${error.message}: ${raw}` : error.message;
}

/** An error inside a stream came after a 200, so its body has to tell. */
function statusOf(error: APIError): number {
  const { status, code, type } = error;
  const likely = /\binvalid_/.test(`${type} ${code}`) ? 400 : 500;

  return status ?? (Number(bodyOf(error).status_code ?? code) || likely);
}

/** The server was there, and the connection broke. */
function wasCut(error: unknown): boolean {
  if (!(error instanceof Error)) return false;

  const { code } = error as NodeJS.ErrnoException;
  return (
    /ECONNRESET|EPIPE|UND_ERR_SOCKET/.test(`${code}`) || wasCut(error.cause)
  );
}

/** The wait that the provider asks for, in milliseconds. */
export function retryAfterOf(error: APIError): number | undefined {
  const { headers, message } = error;
  const header = headers?.get('retry-after') ?? '';
  // Gemini gives it only in words: "Please retry in 37.5s."
  const inWords = /(?:retry|try again) in ([\d.]+)s/i.exec(message)?.[1];
  const resetsAt = bodyOf(error).metadata?.headers?.['X-RateLimit-Reset'];

  const forms = [
    Number(headers?.get('retry-after-ms') || undefined),
    Number(header || inWords) * 1000,
    Date.parse(header) - Date.now(),
    Number(resetsAt) - Date.now(),
  ];
  const ms = forms.find(Number.isFinite);

  return ms === undefined ? undefined : Math.max(0, Math.ceil(ms));
}
