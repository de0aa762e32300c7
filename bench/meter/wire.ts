import { z } from 'zod';

const toolCall = z.looseObject({ function: z.looseObject({ name: z.string(), arguments: z.unknown() }) });

const message = z.looseObject({
  role: z.string().optional(),
  content: z.string().nullish(),
  thinking: z.string().nullish(),
  tool_calls: z.array(toolCall).nullish(),
});

/** The body of `/api/chat` or `/api/generate`. Fields that the meter does not read pass through. */
export const nativeRequest = z.looseObject({
  messages: z.array(message).nullish(),
  system: z.string().nullish(),
  prompt: z.string().nullish(),
  tools: z.array(z.unknown()).nullish(),
  format: z.unknown().optional(),
  options: z.record(z.string(), z.unknown()).nullish(),
});

/** One line of the reply. */
export const nativeChunk = z.looseObject({
  message: message.optional(),
  response: z.string().optional(),
  error: z.string().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

export type ToolCall = z.infer<typeof toolCall>;
export type NativeRequest = z.infer<typeof nativeRequest>;
export type NativeChunk = z.infer<typeof nativeChunk>;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
