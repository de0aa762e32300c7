import assert from 'node:assert/strict';
import type { Files, Outcome } from '../../types';

export const lines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

export const original = (files: () => Files, path: string): string => files()[path] ?? assert.fail(`no fixture ${path}`);

export const json = (outcome: Outcome, path: string): unknown => JSON.parse(outcome.read(path));

/** Enough for the fixtures, whose cells hold no commas. */
export const csvRows = (text: string): string[][] =>
  lines(text).map((line) => line.split(',').map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')));

/** Runs Python statements, which are expected to hold their own assertions. */
export function python(outcome: Outcome, ...statements: string[]): void {
  outcome.run('python3', '-c', statements.join('\n'));
}

/** Runs JavaScript statements, which can use `assert`. */
export function node(outcome: Outcome, ...statements: string[]): void {
  outcome.run('node', '-e', ["const assert = require('node:assert/strict')", ...statements].join(';\n'));
}

/** Adds a file to the throwaway copy in which programs run. */
export function plant(outcome: Outcome, path: string, content: string): void {
  outcome.run('bash', '-c', 'printf %s "$2" > "$1"', 'plant', path, content);
}

export const shell = (outcome: Outcome, script: string): string => outcome.run('bash', '-ec', script).trim();

/** Compiles the classes in src/ with a probe that runs `statements`, and returns the lines that it prints. */
export function java(outcome: Outcome, statements: string): string[] {
  plant(outcome, 'src/Probe.java', `public class Probe { public static void main(String[] args) { ${statements} } }`);
  return lines(shell(outcome, 'javac -d out src/*.java; java -cp out Probe'));
}

export function mentions(text: string, ...facts: RegExp[]): void {
  for (const fact of facts) assert.match(text, fact);
}

/** The text, less the lines of its sources if it merely copies nearly all of them. Quoting a few is fine. */
export function ownWords(text: string, files: () => Files, ...sources: string[]): string {
  const sourceLines = sources.flatMap((path) => lines(original(files, path))).filter((line) => line.length > 3);
  const copied = sourceLines.filter((line) => text.includes(line));
  if (copied.length < sourceLines.length * 0.9) return text;
  return copied.reduce((rest, line) => rest.replaceAll(line, ''), text);
}

/** Fails unless the file's old lines are all still there, in order. */
export function keepsLines(outcome: Outcome, files: () => Files, path: string): void {
  const now = lines(outcome.read(path));
  let next = 0;
  for (const line of lines(original(files, path))) {
    next = now.indexOf(line, next) + 1;
    assert(next > 0, `${path} lost the line: ${line}`);
  }
}

export function keepsCrlf(outcome: Outcome, path: string): void {
  assert.doesNotMatch(outcome.read(path), /(?<!\r)\n/, `${path} lost its CRLF line ends`);
}

export function gone(outcome: Outcome, ...paths: string[]): void {
  for (const path of paths) assert(!outcome.exists(path), `${path} is still there`);
}

export function moved(outcome: Outcome, files: () => Files, moves: Record<string, string>): void {
  for (const [from, to] of Object.entries(moves)) {
    gone(outcome, from);
    assert.equal(outcome.read(to).trimEnd(), original(files, from).trimEnd());
  }
}

export function lacks(outcome: Outcome, pattern: RegExp, ...paths: string[]): void {
  for (const path of paths) assert.doesNotMatch(outcome.read(path), pattern, `${path} still matches ${String(pattern)}`);
}
