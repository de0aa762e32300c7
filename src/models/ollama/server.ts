import { unescape } from 'node:querystring';
import { Ollama } from 'ollama';
import { Agent, type Response, fetch as undiciFetch } from 'undici';
import { z } from 'zod';
import { ModelError } from '../chat-model';

const DEFAULT_PORT = '11434';
export const UNREADABLE_CALL = 'The model wrote a tool call that cannot be read';

/** A slow model can be silent for many minutes. The global `fetch` gives up after five, and VS Code's cannot be told not to. */
const patientAgent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export interface OllamaServer {
  /** Without credentials, so it is safe to show. */
  url: string;
  headers: Record<string, string>;
  isLoopback: boolean;
  remoteName?: string;
}

/** Reads an address the way people write `OLLAMA_HOST`. */
export function ollamaServer(setting: string, remoteName?: string): OllamaServer {
  const written = (setting.trim() || (process.env.OLLAMA_HOST ?? '')).trim().replace(/^(["'])(.*)\1$/, '$2');
  const hasScheme = written.includes('://');
  const authority = /^::1?$/.test(written) ? `[${written}]` : written.replace(/^(?=:\d+$|$)/, '127.0.0.1');
  const url = URL.parse(hasScheme ? written : `http://${authority}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ModelError(
      'unreachable',
      `"${written.replace(/[^/]*@/, '')}" is not a server address. Write it like http://127.0.0.1:${DEFAULT_PORT}.`,
    );
  }
  if (!hasScheme && !/:\d+(\/|$)/.test(authority)) url.port = DEFAULT_PORT;
  if (['0.0.0.0', '[::]'].includes(url.hostname)) url.hostname = '127.0.0.1';
  const credentials = url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  return {
    url: url.origin + url.pathname.replace(/(\/v1|\/api)?\/*$/, ''),
    headers: credentials ? { Authorization: `Basic ${credentials}` } : {},
    isLoopback: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname),
    remoteName,
  };
}

/** Runs `use` with a client of its own, whose connection closes on `signal` and when `use` ends. */
export async function withClient<T>(server: OllamaServer, signal: AbortSignal, use: (client: Ollama) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener('abort', close);
  const fetch = (url: string, init: object) =>
    undiciFetch(url, { ...init, signal: connection.signal, dispatcher: patientAgent }).then(requireSuccess);
  try {
    return await use(new Ollama({ host: server.url, headers: server.headers, fetch: fetch as unknown as typeof globalThis.fetch }));
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof ModelError ? error : explain(error as Error, server);
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

/** The client would do this too, but it logs to stdout when an error is not JSON, as a proxy's is. */
async function requireSuccess(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body = await response.clone().text();
  const { data } = z.object({ error: z.string() }).safeParse(await response.json().catch(() => undefined));
  throw Object.assign(new Error(data?.error ?? `${response.status} ${body.trim() || response.statusText}`), {
    status_code: response.status,
  });
}

function explain(error: Error & { status_code?: number }, server: OllamaServer): ModelError {
  const { message, status_code: status } = error;
  if (message === 'fetch failed') return new ModelError('unreachable', unreachable(server));
  if (/context (length|size|window)|exceeds.*context/i.test(message)) return new ModelError('overflow', message);
  if (/tool call|XML syntax/i.test(message)) return new ModelError('bad-output', `${UNREADABLE_CALL} (${message.slice(0, 200)}).`);
  if (/did not receive done|^terminated$/i.test(message)) return new ModelError('passing', 'The reply broke off before its end.');
  if (/more system memory|out of memory/i.test(message)) {
    return new ModelError('refused', `Ollama said: ${message}. Choose a smaller model or a smaller window.`);
  }
  if (status === 404 && /model/i.test(message)) return new ModelError('missing-model', `Ollama said: ${message}.`);
  const mayPass = status === undefined || status === 429 || status >= 500;
  return new ModelError(mayPass ? 'passing' : 'refused', `The server at ${server.url} said: ${message.slice(0, 300)}`);
}

function unreachable({ url, isLoopback, remoteName }: OllamaServer): string {
  const fix =
    isLoopback && remoteName
      ? `In this remote window (${remoteName}), that address is the remote machine, not your own. ` +
        'Start Ollama there, forward its port to it, or set the host to an address that it can reach.'
      : 'Start it with "ollama serve", install it from https://ollama.com/download, or set the host to where it runs.';
  return `Ollama does not answer at ${url}. ${fix}`;
}
