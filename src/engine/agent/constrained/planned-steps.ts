import type { ToolCall } from '../../../models/chat-model';
import { newCall } from '../../../models/text-calls';
import type { Problem } from '../checks';
import type { NextStep, Step, Worker } from '../worker';
import { smallestEdit } from './shortcuts';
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
        retries.set(path, {
          count: (retries.get(path)?.count ?? 0) + 1,
          reason: text,
          wasUnchanged: !draft.changes().some((change) => change.path === path),
        });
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
      return calling([
        canEdit ? newCall('edit_file', { path, ...smallestEdit(current, wanted) }) : newCall('write_file', { path, content: wanted }),
      ]);
    }
    return last.length ? calling(last.splice(0)) : { kind: 'finish', text: '' };
  };
}
