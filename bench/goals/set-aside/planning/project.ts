import type { Files, PlanningGoal } from '../../types';

/** A workspace and the goals that are typed about it. */
export interface Project {
  files(): Files;
  goals: Omit<PlanningGoal, 'id' | 'files'>[];
}
