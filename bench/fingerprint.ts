import { createHash } from 'node:crypto';
import type { Goal, PlanningGoal } from './goals/types';

export function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/** Changes with the goal's text, files, expectations and the source of its check. */
export function goalFingerprint(goal: Goal | PlanningGoal): string {
  return fingerprint({ ...goal, files: goal.files(), check: 'check' in goal ? String(goal.check) : undefined });
}
