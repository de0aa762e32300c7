import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatRequest as OllamaRequest } from 'ollama';
import { z } from 'zod';
import { type ChatModel, type ChatRequest, type DeltaSink, type Message, ModelError, type ModelInfo, type Reply } from '../chat-model';
import { ReplyStream } from '../reply-stream';
import { newCall } from '../text-calls';
import { type OllamaServer, UNREADABLE_CALL, withClient } from './server';

const KEEP_ALIVE = '30m';
const ODDS_COUNT = 20;

const chunkSchema = z.object({
  message: z
    .object({
      content: z.string().nullish(),
      thinking: z.string().nullish(),
      tool_calls: z
        .array(z.object({ id: z.string().optional(), function: z.object({ name: z.string(), arguments: z.unknown().optional() }) }))
        .nullish(),
    })
    .optional(),
  logprobs: z.array(z.object({ top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number() })).default([]) })).nullish(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

export class OllamaModel implements ChatModel {
  constructor(
    private readonly server: OllamaServer,
    readonly info: ModelInfo,
  ) {}

  async load(signal: AbortSignal): Promise<void> {
    await withClient(this.server, signal, (client) => client.chat({ ...this.fixedFields(), messages: [], stream: false }));
  }

  async chat(request: ChatRequest, onDelta: DeltaSink, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.stream(request, onDelta, signal);
    } catch (error) {
      if (error instanceof ModelError && error.message.startsWith(UNREADABLE_CALL)) await this.unwedge(signal);
      throw error;
    }
  }

  private stream(request: ChatRequest, onDelta: DeltaSink, signal: AbortSignal): Promise<Reply> {
    return withClient(this.server, signal, async (client) => {
      const stream = new ReplyStream(onDelta, request.prefill !== undefined);
      const reply: Reply = { text: '', thinking: '', calls: [], cutOff: false, odds: [], usage: { tokensRead: 0, tokensWritten: 0 } };
      for await (const line of await client.chat({ ...this.toWire(request), stream: true })) {
        const { message, logprobs, done_reason, prompt_eval_count = 0, eval_count = 0 } = chunkSchema.parse(line);
        stream.add('thinking', message?.thinking ?? '');
        stream.addContent(message?.content ?? '');
        for (const call of message?.tool_calls ?? []) {
          reply.calls.push({ ...newCall(call.function.name, call.function.arguments), ...(call.id && { id: call.id }) });
        }
        if (!reply.odds.length && logprobs?.[0]) {
          reply.odds = logprobs[0].top_logprobs.map(({ token, logprob }) => ({ token, probability: Math.exp(logprob) }));
        }
        reply.cutOff = done_reason === 'length';
        reply.usage = { tokensRead: prompt_eval_count, tokensWritten: eval_count };
      }
      stream.end();
      // A server may close a call that the limit cut short, and half a file must never be written.
      if (reply.cutOff) reply.calls.pop();
      return { ...reply, text: stream.text, thinking: stream.thinking };
    });
  }

  /** A change in any of these reloads the model. With `truncate` and `shift` on, Ollama would cut the prompt without a word. */
  private fixedFields() {
    return { model: this.info.name, keep_alive: KEEP_ALIVE, truncate: false, shift: false, options: { num_ctx: this.info.window } };
  }

  private toWire(request: ChatRequest): OllamaRequest {
    const { options, ...fixed } = this.fixedFields();
    const prefill: Message[] = request.prefill === undefined ? [] : [{ role: 'assistant', content: request.prefill }];
    return {
      ...fixed,
      messages: [...request.messages, ...prefill].map(toWireMessage),
      tools: request.tools?.map((tool) => ({ type: 'function', function: tool })),
      format: request.schema,
      think: this.info.canThink && Boolean(request.think),
      ...(request.wantOdds && { logprobs: true, top_logprobs: ODDS_COUNT }),
      // Edits copy text, which a penalty on repeats would distort.
      options: { ...options, num_predict: request.maxTokens, temperature: request.temperature, stop: request.stop, repeat_penalty: 1 },
    };
  }

  /** Before 0.32.15, a call that Ollama cannot parse can hang every later request until the model is unloaded. */
  private async unwedge(signal: AbortSignal): Promise<void> {
    await withClient(this.server, signal, async (client) => {
      const { version } = await client.version();
      if (version.localeCompare('0.32.15', 'en', { numeric: true }) >= 0) return;
      await client.chat({ model: this.info.name, messages: [], keep_alive: 0, stream: false });
      for (let polls = 0; polls < 25 && (await client.ps()).models.some(({ name }) => name.startsWith(this.info.name)); polls++) {
        await sleep(200, undefined, { signal });
      }
    }).catch(() => signal.throwIfAborted());
  }
}

function toWireMessage(message: Message) {
  const { role, content } = message;
  if (role === 'tool') return { role, content, tool_name: message.call.name, tool_call_id: message.call.id };
  if (role !== 'assistant') return { role, content };
  // Ollama refuses arguments that are not an object, even in a call that is only being replayed.
  const tool_calls = message.calls?.map(({ id, name, args }) => ({
    id,
    function: { name, arguments: z.looseObject({}).catch({}).parse(args) },
  }));
  return { role, content, thinking: message.thinking || undefined, tool_calls };
}
