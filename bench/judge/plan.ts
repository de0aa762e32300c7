import path from 'node:path';
import { z } from 'zod';
import type { Files, PlanningGoal } from '../goals/types';
import { matches } from './workspace';

const filePath = z.string().transform((file) => path.posix.normalize(file));
const filePaths = z.array(filePath).default([]);

/** The part of a team's blueprint that names files. */
export const planSchema = z.object({
  tasks: z.array(
    z.object({
      input_files: filePaths,
      output_files: filePaths,
      delete_files: filePaths,
      moves: z.array(z.object({ path: filePath, new_path: filePath })).default([]),
    }),
  ),
});

export type Plan = z.infer<typeof planSchema>;

const ACTIONS = ['read', 'change', 'create', 'remove'] as const;

/** `read` holds every file that the plan names, since a task reads what it changes. */
export function plannedActions({ tasks }: Plan, files: Files): Record<(typeof ACTIONS)[number], string[]> {
  const unique = (paths: string[]) => [...new Set(paths)].sort();
  const outputs = tasks.flatMap((task) => task.output_files);
  const moves = tasks.flatMap((task) => task.moves);
  const change = unique(outputs.filter((file) => file in files));
  const create = unique([...outputs.filter((file) => !(file in files)), ...moves.map((move) => move.new_path)]);
  const remove = unique([...tasks.flatMap((task) => task.delete_files), ...moves.map((move) => move.path)]);
  return { read: unique([...tasks.flatMap((task) => task.input_files), ...change, ...create, ...remove]), change, create, remove };
}

/** What is wrong with the plan, or with refusing to make one. Empty if nothing is. */
export function planMistakes(goal: PlanningGoal, files: Files, plan: Plan | 'refused'): string[] {
  if (plan === 'refused') {
    const expectsChange = [goal.change, goal.create, goal.remove].some((paths) => paths?.length);
    return goal.kind === 'impossible' && !expectsChange ? [] : ['refused a goal that can be met'];
  }
  const planned = plannedActions(plan, files);
  return ACTIONS.flatMap((action) => {
    const expected = goal[action] ?? [];
    const got = planned[action];
    const right = action === 'read' ? expected.every((file) => got.includes(file)) : pairOff(expected, got);
    return right ? [] : [`${action}: expected [${expected.join(', ')}], got [${got.join(', ')}]`];
  });
}

/** Whether each pattern can be given a file of its own, with none left over. */
function pairOff([pattern, ...others]: string[], files: string[]): boolean {
  if (pattern === undefined) return files.length === 0;
  if (others.length + 1 !== files.length) return false;
  return files.some((file, index) => matches(file, pattern) && pairOff(others, files.toSpliced(index, 1)));
}
