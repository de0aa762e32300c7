import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Agent, request as send } from 'undici';
import type { Exchange } from './exchange';
import { openAiRequest, sendOpenAiReply, toNativeRequest } from './openai';
import { nativeChunk, type NativeRequest, nativeRequest, parseJson } from './wire';

export interface Proxy {
  host: string;
  /** Cuts off what is still running, and returns every request that made the model work. */
  close(): Promise<Exchange[]>;
}

/** Listens on a free loopback port and forwards to Ollama. `forcedOptions` override those of every request. */
export async function startProxy(upstream: string, forcedOptions: Record<string, number> = {}): Promise<Proxy> {
  // A long prompt on a CPU is minutes of silence. The goal's time limit is the only one.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const exchanges: Exchange[] = [];
  const handling: Promise<void>[] = [];

  async function generate(route: string, asked: NativeRequest, signal: AbortSignal, relay?: ServerResponse) {
    const request = { ...asked, options: { ...asked.options, ...forcedOptions } };
    const exchange: Exchange = { request, chunks: [], startedAt: performance.now(), endedAt: 0 };
    // A request without a prompt only loads or unloads the model.
    if (request.messages?.length || request.prompt) exchanges.push(exchange);
    try {
      const reply = await send(upstream + route, { method: 'POST', body: JSON.stringify(request), dispatcher, signal });
      relay?.writeHead(reply.statusCode, { 'content-type': reply.headers['content-type'] ?? 'application/json' });
      for await (const line of createInterface({ input: reply.body })) {
        exchange.chunks.push(nativeChunk.safeParse(parseJson(line)).data ?? { error: line });
        relay?.write(`${line}\n`);
      }
      relay?.end();
      return { exchange, status: reply.statusCode };
    } finally {
      exchange.endedAt = performance.now();
    }
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const hangUp = new AbortController();
    response.once('close', () => hangUp.abort());
    const { signal } = hangUp;
    const { method = 'GET', url: route = '/' } = incoming;
    if (!route.startsWith('/')) throw new Error(`Not a path: ${route}`);
    const body = await text(incoming);

    if (route === '/api/chat' || route === '/api/generate') {
      await generate(route, nativeRequest.parse(JSON.parse(body)), signal, response);
    } else if (route === '/v1/chat/completions') {
      const request = openAiRequest.parse(JSON.parse(body));
      const { exchange, status } = await generate('/api/chat', toNativeRequest(request), signal);
      sendOpenAiReply(response, request, exchange, status);
    } else {
      const reply = await send(upstream + route, { method, body: body || undefined, dispatcher, signal });
      response.writeHead(reply.statusCode, { 'content-type': reply.headers['content-type'] ?? 'application/json' });
      await pipeline(reply.body, response);
    }
  }

  const server = createServer((incoming, response) => {
    handling.push(
      handle(incoming, response).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else response.writeHead(502).end(JSON.stringify({ error: `The benchmark's proxy failed: ${String(error)}` }));
      }),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    host: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(handling);
      await dispatcher.destroy();
      return exchanges;
    },
  };
}
