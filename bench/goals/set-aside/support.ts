import assert from 'node:assert/strict';
import type { Files, Outcome } from '../types';

/** File content as written, backslashes included, without the line break that opens the literal. */
export function source(strings: TemplateStringsArray, ...values: unknown[]): string {
  return String.raw(strings, ...values).replace(/^\n/, '');
}

export function content(files: Files, path: string): string {
  const text = files[path];
  assert.ok(text !== undefined, `the fixture has no ${path}`);
  return text;
}

/** The files at `paths`, with every `from` turned into `to`. */
export function replaced(files: Files, paths: string[], from: string, to: string): Files {
  return Object.fromEntries(
    paths.map((path) => {
      const text = content(files, path);
      assert.ok(text.includes(from), `the fixture's ${path} lacks the text to replace`);
      return [path, text.split(from).join(to)];
    }),
  );
}

/** The trimmed lines that are not blank. */
export function lines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export const python = (outcome: Outcome, code: string): string => outcome.run('python3', '-c', code).trim();
export const node = (outcome: Outcome, code: string): string => outcome.run('node', '-e', code).trim();
export const shell = (outcome: Outcome, code: string): string => outcome.run('bash', '-ec', code).trim();

export function assertMoved(outcome: Outcome, files: Files, from: string, to: string): void {
  assert.ok(!outcome.exists(from), `${from} is still there`);
  assert.equal(outcome.read(to).trimEnd(), content(files, from).trimEnd());
}

/** Fails if `text` repeats nearly all of one of the files. Quoting a few lines is fine. */
export function assertNoDump(text: string, files: Files): void {
  for (const [path, body] of Object.entries(files)) {
    const telling = lines(body).filter((line) => line.length >= 8);
    const copied = telling.filter((line) => text.includes(line));
    assert.ok(copied.length < 4 || copied.length < telling.length * 0.8, `the text is a copy of ${path}`);
  }
}

export function assertStates(text: string, files: Files, ...facts: RegExp[]): void {
  for (const fact of facts) assert.match(text, fact);
  assertNoDump(text, files);
}

/** Fails if the text before `start` or from `end` on has lost, gained or changed a line. */
export function assertRestKept(before: string, after: string, start: string, end: string): void {
  const from = before.indexOf(start);
  const head = lines(before.slice(0, from));
  const tail = lines(before.slice(before.indexOf(end, from + start.length)));
  const now = lines(after);
  assert.ok(
    head.every((line, index) => now[index] === line),
    'the text above the edit changed',
  );
  assert.ok(now.slice(-tail.length).join('\n') === tail.join('\n'), 'the text below the edit changed');
}
