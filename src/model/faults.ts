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
  | 'model'
  | 'reply'
  | 'refusal'
  // The request must change: be shorter, drop its format, use the other API.
  | 'context'
  | 'format'
  | 'api'
  | 'request';

const noCredit = /insufficient_quota|credit balance is too low/i;
const badKey = /API key not valid|valid API key|API key expired/i;
const slip = /tool_use_failed|json_validate_failed|output_parse_failed/;
const noModel =
  /model_not_found|model_decommissioned|not a valid model|model not exist/i;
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

  const { code, type, param, message } = error;
  const body = (error.error ?? {}) as ErrorBody;
  const words = [code, type, param, message, body.metadata?.raw].join(' ');

  // An error inside a stream came after a 200, so its status is in its body.
  const status = error.status ?? (Number(body.status_code ?? code) || 500);

  if (status === 401 || badKey.test(words)) return 'key';
  if (status === 402 || noCredit.test(words)) return 'credit';
  if (slip.test(words)) return 'slip';
  if (status === 413 || tooLong.some((sign) => sign.test(words))) {
    return 'context';
  }
  if (status === 429 || /rate_limit/.test(words)) return 'rate-limit';
  if (status === 408 || status >= 500) return 'server';

  if (/v1\/responses|'reasoning_effort' does not/.test(words)) return 'api';
  if (/response.format|json_schema/i.test(words)) return 'format';
  return status === 404 || noModel.test(words) ? 'model' : 'request';
}

interface ErrorBody {
  status_code?: number;
  /** OpenRouter passes on what the provider behind it said. */
  metadata?: { raw?: string };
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
export function retryAfterOf({
  headers,
  message,
}: APIError): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  // Gemini gives it only in words: "Please retry in 37.5s."
  const inWords = /(?:retry|try again) in ([\d.]+)s/i.exec(message)?.[1];

  const forms = [
    Number(headers?.get('retry-after-ms') || undefined),
    Number(header || inWords) * 1000,
    Date.parse(header) - Date.now(),
  ];
  const ms = forms.find(Number.isFinite);

  return ms === undefined ? undefined : Math.max(0, Math.ceil(ms));
}
