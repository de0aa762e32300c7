import type { Files, GoalKind, PlanningGoal } from '../../types';

type Expected = Pick<PlanningGoal, 'read' | 'change' | 'create' | 'remove'>;
export type PlanRow = [workspace: () => Files, text: string, expected: Expected];

/** Ids follow the order of the rows, so add new rows at the end. */
export function plans(kind: GoalKind, rows: PlanRow[]): PlanningGoal[] {
  return rows.map(([files, text, expected], index) => ({ id: `tp-${kind}-${index + 1}`, kind, text, files, ...expected }));
}

export const reads = (...read: string[]): Expected => ({ read });
export const changes = (...change: string[]): Expected => ({ change });
export const creates = (...create: string[]): Expected => ({ create });
export const removes = (...remove: string[]): Expected => ({ remove });
export const moves = (from: string, to: string): Expected => ({ remove: [from], create: [to] });
export const derives = (output: string, ...read: string[]): Expected => ({ read, create: [output] });
