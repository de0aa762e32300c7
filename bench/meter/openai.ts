// Ollama's own /v1 cannot be given a window, so the proxy serves it from the native API.
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { countTokens, type Exchange, joinReply } from './exchange';
import { type NativeRequest, parseJson } from './wire';

export const openAiRequest = z.object({
  model: z.string(),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.union([z.string(), z.array(z.object({ text: z.string().default('') }))]).nullish(),
      name: z.string().nullish(),
      tool_call_id: z.string().nullish(),
      tool_calls: z.array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) })).nullish(),
    }),
  ),
  tools: z.array(z.unknown()).nullish(),
  response_format: z.object({ type: z.string(), json_schema: z.object({ schema: z.unknown() }).optional() }).nullish(),
  stop: z.union([z.string(), z.array(z.string())]).nullish(),
  temperature: z.number().nullish(),
  max_tokens: z.number().nullish(),
  max_completion_tokens: z.number().nullish(),
  stream: z.boolean().nullish(),
});

export type OpenAiRequest = z.infer<typeof openAiRequest>;

export function toNativeRequest(request: OpenAiRequest): NativeRequest {
  const { response_format: format, stop } = request;
  return {
    model: request.model,
    messages: request.messages.map(({ role, content, name, tool_call_id, tool_calls }) => ({
      role,
      content: Array.isArray(content) ? content.map(({ text }) => text).join('\n') : (content ?? ''),
      tool_name: name ?? undefined,
      tool_call_id: tool_call_id ?? undefined,
      tool_calls: tool_calls?.map(({ id, function: call }) => ({ id, function: { ...call, arguments: parseJson(call.arguments) ?? {} } })),
    })),
    tools: request.tools,
    format: format?.type === 'json_object' ? 'json' : format?.json_schema?.schema,
    options: {
      stop: stop ? [stop].flat() : undefined,
      temperature: request.temperature ?? undefined,
      num_predict: request.max_completion_tokens ?? request.max_tokens ?? undefined,
    },
  };
}

/** Sends the finished reply whole: as one event, if a stream was asked for. */
export function sendOpenAiReply(response: ServerResponse, request: OpenAiRequest, exchange: Exchange, status: number): void {
  const { content, toolCalls, error, doneReason = 'stop' } = joinReply(exchange);
  if (error !== undefined) {
    response.writeHead(status === 200 ? 500 : status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ error: { message: error, type: 'api_error' } }));
    return;
  }
  const calls = toolCalls.map(({ id, function: call }, index) => ({
    id: id ?? `call_${index}`,
    index,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  const message = { role: 'assistant', content, tool_calls: calls.length > 0 ? calls : undefined };
  const { read, written } = countTokens(exchange);
  const body = JSON.stringify({
    id: `chatcmpl-${Math.round(exchange.startedAt)}`,
    object: request.stream ? 'chat.completion.chunk' : 'chat.completion',
    created: Math.round(Date.now() / 1000),
    model: request.model,
    choices: [{ index: 0, [request.stream ? 'delta' : 'message']: message, finish_reason: calls.length > 0 ? 'tool_calls' : doneReason }],
    usage: { prompt_tokens: read, completion_tokens: written, total_tokens: read + written },
  });
  response.writeHead(200, { 'content-type': request.stream ? 'text/event-stream' : 'application/json' });
  response.end(request.stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
}
