import { changesFiles } from '../../team/blueprint';
import type { Conversation } from '../conversation';
import { hasTool, type NextStep, type Worker } from '../worker';
import { answerDirectly } from './answer';
import { chosenSteps } from './chosen-steps';
import { plannedSteps } from './planned-steps';

/** Code decides the next step where the task leaves only one, and otherwise asks for it under a grammar. */
export function constrainedSteps(worker: Worker, conversation: Conversation): NextStep {
  const { task, tools, draft } = worker;
  const canWrite = (path: string) =>
    hasTool(worker, 'write_file') ||
    (hasTool(worker, 'edit_file') && draft.exists(path)) ||
    (task.replace && hasTool(worker, 'replace_everywhere'));
  if (changesFiles(task) && task.output_files.every(canWrite)) return plannedSteps(worker);
  const onlyReads = tools.every((tool) => tool.access === 'read');
  if (onlyReads && (task.input_files.length || !tools.length)) return () => answerDirectly(worker);
  return chosenSteps(worker, conversation);
}
