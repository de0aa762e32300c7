import { setImmediate as nextTick } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import type { Draft } from './draft';
import { isSecret } from './secrets';
import { decode, isBinary } from './text';

export const PATTERN_TIME_LIMIT_MS = 1000;
const BATCH_CHARACTERS = 1_000_000;
const BATCH_FILES = 400;

export interface TextFile {
  path: string;
  text: string;
}

export interface Match {
  path: string;
  lineNumber: number;
  line: string;
  column: number;
}

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}_]/u;

/** Matches `text` wherever it is not part of a longer word. */
export function wholeWords(text: string, flags = 'gu'): RegExp {
  const before = WORD_CHARACTER.test(text.charAt(0)) ? `(?<!${WORD_CHARACTER.source})` : '';
  const after = WORD_CHARACTER.test(text.slice(-1)) ? `(?!${WORD_CHARACTER.source})` : '';
  return new RegExp(before + escapeRegExp(text) + after, flags);
}

/** The text of each file that may be searched, in batches with a pause between, so that the editor stays responsive. */
export async function* textFiles(draft: Draft, paths: string[], signal: AbortSignal): AsyncGenerator<TextFile[]> {
  let batch: TextFile[] = [];
  let characters = 0;
  for (const path of paths) {
    const bytes = isSecret(path) ? undefined : readIfPossible(draft, path);
    if (!bytes || isBinary(bytes)) continue;
    batch.push({ path, text: decode(bytes) });
    characters += bytes.length;
    if (characters < BATCH_CHARACTERS && batch.length < BATCH_FILES) continue;
    yield batch;
    await nextTick(undefined, { signal });
    batch = [];
    characters = 0;
  }
  yield batch;
}

/** One unreadable or oversized file must not end a search of all the others. */
function readIfPossible(draft: Draft, path: string): Buffer | undefined {
  try {
    return draft.read(path);
  } catch {
    return undefined;
  }
}

/** The first `limit` matching lines, and how many there are in all. */
export async function search(draft: Draft, paths: string[], pattern: RegExp, limit: number, signal: AbortSignal) {
  const matches: Match[] = [];
  let total = 0;
  const scan = ({ path, text }: TextFile) => {
    if (!pattern.test(text)) return;
    text
      .replace(/\n$/, '')
      .split('\n')
      .forEach((line, index) => {
        const column = line.search(pattern);
        if (column >= 0 && total++ < limit) matches.push({ path, lineNumber: index + 1, line, column });
      });
  };
  for await (const batch of textFiles(draft, paths, signal)) withTimeLimit(() => batch.forEach(scan));
  return { matches, total };
}

const callWork = new Script('work()');
const timedContext = createContext();

/** Only `vm` can interrupt a regular expression that backtracks without end. */
function withTimeLimit(work: () => void): void {
  timedContext.work = work;
  try {
    callWork.runInContext(timedContext, { timeout: PATTERN_TIME_LIMIT_MS });
  } catch (cause) {
    throw new Error('The pattern takes too long. Search for a simpler one, or for plain text.', { cause });
  } finally {
    timedContext.work = undefined;
  }
}
