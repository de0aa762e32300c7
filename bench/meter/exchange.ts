import { z } from 'zod';
import type { NativeChunk, NativeRequest, ToolCall } from './wire';

const CHARACTERS_PER_TOKEN = 3.5;

/** One request to the model, and as much of the reply as came. */
export interface Exchange {
  request: NativeRequest;
  chunks: NativeChunk[];
  startedAt: number;
  endedAt: number;
}

export interface Reply {
  content: string;
  thinking: string;
  toolCalls: ToolCall[];
  error?: string;
  /** Absent if the stream was cut off. */
  doneReason?: string;
}

export const usageSchema = z.object({
  modelSeconds: z.number(),
  tokensRead: z.number(),
  tokensWritten: z.number(),
  /** The size of each request, in order. */
  requestTokens: z.array(z.number()),
  /** The size of the first request that offered tools. */
  firstToolRequestTokens: z.number().optional(),
});

export type Usage = z.infer<typeof usageSchema>;

export function joinReply({ chunks }: Exchange): Reply {
  return {
    content: chunks.map((chunk) => chunk.message?.content ?? chunk.response ?? '').join(''),
    thinking: chunks.map((chunk) => chunk.message?.thinking ?? '').join(''),
    toolCalls: chunks.flatMap((chunk) => chunk.message?.tool_calls ?? []),
    error: chunks.at(-1)?.error,
    doneReason: chunks.at(-1)?.done_reason,
  };
}

/** A stream that was cut off has no counters, so its prompt is estimated from its length, and each chunk is one token. */
export function countTokens({ request, chunks }: Exchange): { read: number; written: number } {
  const last = chunks.at(-1);
  if (last?.error && chunks.length === 1) return { read: 0, written: 0 };
  const prompt = JSON.stringify([request.system, request.prompt, request.messages, request.tools]);
  return {
    read: last?.prompt_eval_count ?? Math.round(prompt.length / CHARACTERS_PER_TOKEN),
    written: last?.eval_count ?? chunks.length,
  };
}

export function measure(exchanges: Exchange[]): Usage {
  const tokens = exchanges.map(countTokens);
  const withTools = exchanges.findIndex(({ request }) => request.tools?.length);
  return {
    modelSeconds: Math.round(busyMilliseconds(exchanges) / 100) / 10,
    tokensRead: tokens.reduce((sum, { read }) => sum + read, 0),
    tokensWritten: tokens.reduce((sum, { written }) => sum + written, 0),
    requestTokens: tokens.map(({ read }) => read),
    firstToolRequestTokens: tokens[withTools]?.read,
  };
}

/** The time with at least one request open. A sum would count twice the time that one request queues behind another. */
function busyMilliseconds(exchanges: Exchange[]): number {
  let total = 0;
  let countedUntil = 0;
  for (const { startedAt, endedAt } of exchanges) {
    total += Math.max(0, endedAt - Math.max(startedAt, countedUntil));
    countedUntil = Math.max(countedUntil, endedAt);
  }
  return total;
}
