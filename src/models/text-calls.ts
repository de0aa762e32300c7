import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ToolCall } from './chat-model';
import { parseLooseJson } from './loose-json';

const namedCall = z.object({ name: z.string(), arguments: z.unknown().optional(), parameters: z.unknown().optional() });
const jsonCall = z.union([namedCall, z.object({ function: namedCall }).transform((call) => call.function)]);

export const newCall = (name: string, args: unknown): ToolCall => ({ id: `call_${randomUUID().slice(0, 8)}`, name, args });

/**
 * Calls that a model wrote into its text, where the server's parser missed them. Bare JSON counts only when it is the
 * whole reply and names an offered tool, since an answer may well quote some.
 */
export function callsInText(text: string, offered: string[]): ToolCall[] {
  if (/^\s*(<tool_call>\s*)?<function=/m.test(text)) return markupCalls(text);
  const tagged = text.split(/<tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>/).slice(1);
  if (tagged.length) return tagged.flatMap(jsonCalls);
  if (!/^\s*(```\w*\s*)?[{[][^]*[}\]]\s*(```\s*)?$/.test(text)) return [];
  return jsonCalls(text).filter((call) => offered.includes(call.name));
}

function jsonCalls(text: string): ToolCall[] {
  try {
    const calls = z.array(jsonCall).parse([parseLooseJson(text)].flat());
    return calls.map((call) => newCall(call.name, call.arguments ?? call.parameters ?? {}));
  } catch {
    return [];
  }
}

/** `<function=name><parameter=key>value</parameter></function>`, with or without the closing tags. */
function markupCalls(text: string): ToolCall[] {
  return [...text.matchAll(/<function=([\w.-]+)>([^]*?)(?=<\/function>|<\/tool_call>|<function=|$)/g)].map(([, name = '', body = '']) => {
    const parameters = [...body.matchAll(/<parameter=(\w+)>\n?([^]*?)\n?(?=<\/parameter>|<parameter=|$)/g)];
    return newCall(name, parameters.length ? Object.fromEntries(parameters.map(([, key = '', value]) => [key, value])) : body.trim() || {});
  });
}
