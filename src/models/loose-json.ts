import { jsonrepair } from 'jsonrepair';

/** The JSON in a model's reply, out of any fence or prose and with small slips mended. Throws if there is none. */
export function parseLooseJson(reply: string): unknown {
  try {
    return JSON.parse(reply);
  } catch {
    const start = reply.search(/[{[]/);
    if (start < 0) throw new Error(`it is not JSON: ${JSON.stringify(reply.slice(0, 120))}`);
    const end = Math.max(reply.lastIndexOf('}'), reply.lastIndexOf(']'));
    return JSON.parse(jsonrepair(reply.slice(start, end > start ? end + 1 : undefined)));
  }
}
