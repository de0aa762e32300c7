import type { ToolCall } from '../../../models/chat-model';
import { newCall } from '../../../models/text-calls';
import { splitLines } from '../../../workspace/text';
import type { Problem } from '../checks';
import type { NextStep, Step, Worker } from '../worker';
import { composeFile, type Retry, reviseFile } from './writing';

const calling = (calls: ToolCall[]): Step => ({ kind: 'calls', calls, text: '', thinking: '' });

/** The task names its files, so the steps are known. The model is asked only for the text to write. */
export function plannedSteps(worker: Worker): NextStep {
  const { task, draft, tools } = worker;
  const has = (name: string) => tools.some((tool) => tool.name === name);
  const replace = has('replace_everywhere') ? task.replace : undefined;
  const first = [
    ...task.moves.map((move) => newCall('move_file', move)),
    ...(replace ? task.output_files.map((path) => newCall('replace_everywhere', { ...replace, path })) : []),
  ];
  const last = task.delete_files.map((path) => newCall('delete_file', { path }));
  const toWrite = replace ? [] : [...task.output_files];
  /** A second try starts from these again, not from the failed one. */
  const originals = new Map<string, string | undefined>();
  const retries = new Map<string, Retry>();
  let handled: Problem[] = [];

  return async ({ problems }) => {
    if (problems !== handled) {
      for (const { path, text } of problems.filter((problem) => originals.has(problem.path))) {
        retries.set(path, { count: (retries.get(path)?.count ?? 0) + 1, reason: text });
        toWrite.push(path);
      }
      handled = problems;
    }
    if (first.length) return calling(first.splice(0));

    for (let path = toWrite[0]; path !== undefined; path = toWrite[0]) {
      const current = draft.exists(path) ? await draft.text(path).catch((error: Error) => error) : undefined;
      if (current instanceof Error) return { kind: 'give-up', reason: current.message };
      if (!originals.has(path)) originals.set(path, current);
      const original = originals.get(path);
      const retry = retries.get(path);
      const wanted = original?.trim() ? await reviseFile(worker, path, original, retry) : await composeFile(worker, path, retry);
      toWrite.shift();
      if (wanted === undefined || wanted === current) continue;
      const canEdit = current !== undefined && has('edit_file');
      return calling([canEdit ? newCall('edit_file', { path, ...smallestEdit(current, wanted) }) : newCall('write_file', { path, content: wanted })]);
    }
    return last.length ? calling(last.splice(0)) : { kind: 'finish', text: '' };
  };
}

/** The lines that differ, with just enough around them to occur only once. */
export function smallestEdit(before: string, after: string): { old_text: string; new_text: string } {
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const shorter = Math.min(oldLines.length, newLines.length);
  let [head, tail] = [0, 0];
  while (head < shorter && oldLines[head] === newLines[head]) head++;
  while (tail < shorter - head && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++;
  for (let margin = 0; ; margin = margin * 2 || 1) {
    const middle = (lines: string[]) => lines.slice(Math.max(0, head - margin), lines.length - Math.max(0, tail - margin)).join('');
    const old_text = middle(oldLines);
    if (old_text === before || (old_text && before.indexOf(old_text) === before.lastIndexOf(old_text))) return { old_text, new_text: middle(newLines) };
  }
}
