import type { ChatRequest, Message } from '../../models/chat-model';

/** A cautious figure for code, for turning a budget in tokens into one in characters. */
export const CHARACTERS_PER_TOKEN = 3;
const TOKENS_PER_MESSAGE = 8;
const TOKENS_FOR_TOOL_INSTRUCTIONS = 100;

/** Ollama cannot count tokens for us, so this errs high: each digit and sign is a token, and other scripts cost by the byte. */
export function estimateTokens(text: string): number {
  const pieces = text.match(/ ?[A-Za-z]{1,6}|"[:,]\{?"|\s{1,8}|[^]/g)?.length ?? 0;
  return Math.ceil(Math.max(pieces + (Buffer.byteLength(text) - text.length) / 2, text.length / 3.5));
}

const counted = new WeakMap<Message, number>();

function messageTokens(message: Message): number {
  const extras = message.role === 'assistant' ? (message.thinking ?? '') + (message.calls ? JSON.stringify(message.calls) : '') : '';
  const tokens = counted.get(message) ?? TOKENS_PER_MESSAGE + estimateTokens(message.content + extras);
  counted.set(message, tokens);
  return tokens;
}

export function promptTokens({ messages, tools, prefill = '' }: Pick<ChatRequest, 'messages' | 'tools' | 'prefill'>): number {
  const toolTokens = tools?.length ? TOKENS_FOR_TOOL_INSTRUCTIONS + estimateTokens(JSON.stringify(tools)) : 0;
  return messages.reduce((sum, message) => sum + messageTokens(message), toolTokens + estimateTokens(prefill));
}

/** The start of `text`, within `maxTokens`. */
export function clip(text: string, maxTokens: number): string {
  const mark = '\n[The rest is cut.]';
  if (estimateTokens(text) <= maxTokens) return text;
  let kept = text.slice(0, Math.max(0, maxTokens) * 4);
  while (kept && estimateTokens(kept + mark) > maxTokens) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return kept + mark;
}
