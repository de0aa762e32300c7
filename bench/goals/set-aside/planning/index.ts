import type { GoalKind, PlanningGoal } from '../../types';
import { cProject } from './c';
import { goProject } from './go';
import { javaProject } from './java';
import { javascriptProject } from './javascript';
import { pythonProject } from './python';
import { siteProject } from './site';
import { treeProject } from './tree';

const projects = [pythonProject, javascriptProject, goProject, javaProject, cProject, siteProject, treeProject];
const counts = new Map<GoalKind, number>();

export const planningGoals: PlanningGoal[] = projects.flatMap(({ files, goals }) =>
  goals.map((goal) => {
    const number = (counts.get(goal.kind) ?? 0) + 1;
    counts.set(goal.kind, number);
    return { ...goal, id: `sp-${goal.kind}-${number}`, files };
  }),
);
