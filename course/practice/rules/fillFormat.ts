// Answers in JSON when `response_format` asks for it.

import { instanceOf } from '../instance.ts';
import type { Rule } from '../turn.ts';

export const fillFormat: Rule = ({ request, prompt }) => {
  const format = request.response_format;

  if (format?.type === 'json_object') {
    return JSON.stringify({ answer: 'Practice data: no schema was given.' });
  }

  if (format?.type === 'json_schema') {
    return JSON.stringify(instanceOf(format.json_schema?.schema ?? {}, prompt));
  }
};
