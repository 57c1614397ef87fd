import type { Decisions, JSONSchema, Pending } from '../../../../types.ts';
import { button, type Child, el, fill, json, problem, set } from './dom.ts';

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** A form that is sent once at a time, and shows what went wrong. */
export function form(
  action: string,
  submit: () => unknown,
  ...children: Child[]
): HTMLFormElement {
  const outcome = el('div.outcome');
  const element = el(
    'form',
    ...children,
    el('button.primary', action),
    outcome,
  );

  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;

    element.ariaBusy = 'true';
    fill(outcome);
    try {
      await submit();
    } catch (error) {
      fill(outcome, problem(error));
    }
    element.ariaBusy = null;
  };
  return element;
}

export function labelled(label: string, field: Field, hint = ''): HTMLElement {
  return el('label', el('span', label), field, hint && el('small', hint));
}

/** Keeps what is typed in a field, since each save of code reloads the page. */
export function kept<F extends Field>(key: string, field: F): F {
  field.value = sessionStorage.getItem(key) ?? field.value;
  field.oninput = () => sessionStorage.setItem(key, field.value);

  return field;
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${what} is not JSON. ${(error as Error).message}`);
  }
}

/** The editor of the runtime context, which goes with every run. */
export function contextEditor(): HTMLElement {
  const field = set(el('textarea.code'), { rows: 4, placeholder: '{}' });
  const hint = 'JSON for your tools and wrappers. The model never sees it.';

  return labelled('Runtime context', kept('context', field), hint);
}

export function readContext(): unknown {
  const text = sessionStorage.getItem('context')?.trim() || '{}';

  return parseJson(text, 'The runtime context');
}

/** A form with a field for each property of a schema. The server checks it. */
export function schemaForm(
  action: string,
  key: string,
  schema: JSONSchema,
  submit: (value: unknown) => unknown,
): HTMLFormElement {
  const { properties = { value: schema }, required = [] } = schema as {
    properties?: Record<string, JSONSchema>;
    required?: string[];
  };

  const fields = Object.entries(properties).map(([name, part]) => {
    const field = kept(`${key} ${name}`, fieldFor(part));
    field.required = required.includes(name) && !takesNull(part);

    return { name, part, field };
  });

  function read(): unknown {
    const entries = fields
      .filter(({ name, field }) => field.value || required.includes(name))
      .map(({ name, part, field }) => [name, readField(name, part, field)]);

    return schema.properties ? Object.fromEntries(entries) : entries[0]?.[1];
  }

  const rows = fields.map(({ name, part, field }) =>
    labelled(name, field, String(part.description ?? '')),
  );
  return form(action, () => submit(read()), ...rows);
}

function takesNull({ type, anyOf = [] }: JSONSchema): boolean {
  return (
    [type].flat().includes('null') || (anyOf as JSONSchema[]).some(takesNull)
  );
}

function fieldFor({ type, enum: listed }: JSONSchema): Field {
  const choices = type === 'boolean' ? [true, false] : listed;

  if (Array.isArray(choices)) {
    const options = ['', ...choices].map((each) => el('option', String(each)));
    return el('select', ...options);
  }
  if (type === 'object' || type === 'array') {
    return set(el('textarea.code'), { placeholder: `A JSON ${type}` });
  }
  if (type === 'number' || type === 'integer') {
    return set(el('input'), { type: 'number', step: 'any' });
  }
  return el('input');
}

function readField(name: string, { type }: JSONSchema, field: Field): unknown {
  if (!field.value) return null;
  if (type === 'string') return field.value;

  try {
    return parseJson(field.value, name);
  } catch (error) {
    // A field of several types takes plain words too.
    if (typeof type === 'string') throw error;
    return field.value;
  }
}

/** Asks for a yes or no, or for the answer to a question. */
export function pendingCard(
  { id, tool, args, question }: Pending,
  decide: (decision: Decisions[string]) => Promise<unknown>,
): HTMLElement {
  const asking = question
    ? schemaForm('Answer', id, question.schema ?? {}, (answer) =>
        decide({ answer }),
      )
    : form('Approve', () => decide(true));

  const deny = button('Deny', () =>
    decide(false).catch((error) => asking.append(problem(error))),
  );
  asking.lastElementChild?.before(deny);

  // The first click of a double click can put the next call under the second.
  asking.onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };

  return el(
    'section.card.pending',
    el('h3', el('code', tool), question ? ' asks' : ' needs your approval'),
    question && el('p.lines', question.text),
    JSON.stringify(args) !== '{}' && json(args),
    asking,
  );
}
