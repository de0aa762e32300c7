import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { countTokens, type Exchange, joinReply } from './exchange';
import type { NativeRequest, ToolCall } from './wire';

/** Writes the requests and replies as readable text, followed by `notes` under their headings. */
export function saveTranscript(file: string, goalText: string, exchanges: Exchange[], notes: Record<string, string | undefined>): void {
  const sections = [
    `======== goal\n${goalText}`,
    ...exchanges.map((exchange, index) => describeExchange(exchange, index + 1, exchanges[index - 1])),
    ...Object.entries(notes).flatMap(([heading, note]) => (note ? [`======== ${heading}\n${note}`] : [])),
  ];
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${sections.join('\n\n')}\n`);
}

function describeExchange(exchange: Exchange, number: number, previous?: Exchange): string {
  const { read, written } = countTokens(exchange);
  const { content, thinking, toolCalls, error, doneReason = 'cut off' } = joinReply(exchange);
  const seconds = ((exchange.endedAt - exchange.startedAt) / 1000).toFixed(1);
  const blocks = promptBlocks(exchange.request);
  const earlier = previous ? promptBlocks(previous.request) : [];
  const firstNew = blocks.findIndex((block, index) => block !== earlier[index]);
  const repeated = firstNew === -1 ? blocks.length : firstNew;
  const { format, options } = exchange.request;
  return [
    `======== request ${number}: ${read} tokens read, ${written} written, ${seconds} s`,
    `options: ${JSON.stringify(options)}`,
    format ? `format: ${JSON.stringify(format)}` : '',
    repeated > 0 ? `---- (the first ${repeated} blocks are those of the previous request)` : '',
    ...blocks.slice(repeated),
    thinking && `>>>> thinking\n${thinking}`,
    `>>>> reply (${error ?? doneReason})\n${content}${describeCalls(toolCalls)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function promptBlocks({ tools, system, messages, prompt }: NativeRequest): string[] {
  return [
    tools?.length ? `---- tools\n${JSON.stringify(tools)}` : '',
    system ? `---- system\n${system}` : '',
    ...(messages ?? []).map(({ role, content, tool_calls }) => `---- ${role}\n${content ?? ''}${describeCalls(tool_calls ?? [])}`),
    prompt ? `---- prompt\n${prompt}` : '',
  ].filter(Boolean);
}

function describeCalls(calls: ToolCall[]): string {
  return calls.map(({ function: call }) => `\n${call.name}(${JSON.stringify(call.arguments)})`).join('');
}
