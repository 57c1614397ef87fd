import { type ApiError, type ChatRequest, isObject } from './protocol.ts';
import { invalid } from './strict/errors.ts';
import { checkHistory } from './strict/history.ts';
import { checkMessages } from './strict/messages.ts';
import { checkContext, checkModel } from './strict/models.ts';
import { checkFormat, checkParameters } from './strict/parameters.ts';
import { checkTools } from './strict/tools.ts';

/** Why OpenAI would answer this chat request with a 400, if it would. */
export function refuse(body: unknown): ApiError | undefined {
  if (!isObject(body)) return notJSON;

  const malformed =
    checkParameters(body) ?? checkMessages(body.messages) ?? checkTools(body);
  if (malformed) return malformed;

  const request = body as ChatRequest;
  return (
    checkFormat(request) ??
    checkHistory(request.messages) ??
    checkModel(request) ??
    checkContext(request)
  );
}

export const notJSON = invalid(
  'We could not parse the JSON body of your request. ' +
    'The API expects a JSON object.',
);
