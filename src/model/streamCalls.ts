import { parseJson } from '../text/json.ts';
import type { Tool } from '../types.ts';
import type { CallDelta } from './deltas.ts';
import { argumentsOf, type Fields, type RawCall } from './replyShapes.ts';

/** What is known so far of one call in a stream. */
interface Seen {
  index: number;
  id: string;
  name: string;
  args: string;
  /** The name came again after the arguments: another call may be starting. */
  isRenamed?: boolean;
  extra_content?: Fields;
}

export interface CallSorter {
  /** The delta as OpenAI would have sent it, with an `index` to trust. */
  sort(raw: RawCall): CallDelta;
  calls: Seen[];
}

/**
 * Works out which call each delta belongs to. OpenAI's `index` says so, but
 * Gemini leaves it out, and some gateways give every call index 0.
 */
export function callSorter(tools: Tool[] = []): CallSorter {
  const calls: Seen[] = [];
  const byIndex = new Map<number, Seen>();

  function find({ index, id }: RawCall): Seen | undefined {
    const latest =
      typeof index === 'number' ? byIndex.get(index) : calls.at(-1);
    if (!latest || !id || id === latest.id) return latest;

    return calls.findLast((call) => call.id === id) ?? latest;
  }

  function isAnother(call: Seen, { id, name, args }: Seen): boolean {
    if (name && call.name) {
      if (id && call.id && id !== call.id) return true;

      // A name that is not yet a tool's may still be arriving.
      const isWhole = call.args || tools.some((it) => it.name === call.name);
      if (name !== call.name && isWhole) return true;
    }

    const isNamed = name !== '' || call.isRenamed === true;
    return isNamed && args.startsWith('{') && isJson(call.args);
  }

  function sort(raw: RawCall): CallDelta {
    const piece: Seen = {
      index: calls.length,
      id: String(raw.id ?? ''),
      name: raw.function?.name ?? '',
      args: argumentsOf(raw),
    };

    let call = find(raw);
    if (call && isRepeat(call, piece)) piece.args = '';

    if (!call || isAnother(call, piece)) {
      piece.name ||= call?.name ?? '';
      call = { index: calls.length, id: '', name: '', args: '' };
      calls.push(call);
    }
    if (typeof raw.index === 'number') byIndex.set(raw.index, call);

    // Some providers put the id and the name in every delta.
    const id = call.id ? '' : piece.id;
    const name = piece.name === call.name ? '' : piece.name;

    call.id += id;
    call.name += name;
    call.args += piece.args;
    call.isRenamed = !piece.args && piece.name !== '' && call.args !== '';
    if (raw.extra_content) {
      call.extra_content = { ...call.extra_content, ...raw.extra_content };
    }

    return {
      index: call.index,
      ...(id && { id }),
      function: { ...(name && { name }), arguments: piece.args },
    };
  }

  return { sort, calls };
}

/** A call that is sent again in full must not run twice. */
function isRepeat(call: Seen, { id, name, args }: Seen): boolean {
  const isSame = id === call.id && name === call.name && args === call.args;

  return id !== '' && isSame && isJson(args);
}

function isJson(text: string): boolean {
  return text.trimEnd().endsWith('}') && parseJson(text) !== undefined;
}
