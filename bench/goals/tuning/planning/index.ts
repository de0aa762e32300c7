import type { PlanningGoal } from '../../types';
import { data, impossible, mixture, moveDelete, question, summary } from './documents';
import { create, extend, fix, largeFile, largeTree, manyFiles } from './edits';

export const planningGoals: PlanningGoal[] = [
  ...create,
  ...fix,
  ...extend,
  ...largeFile,
  ...largeTree,
  ...question,
  ...manyFiles,
  ...moveDelete,
  ...data,
  ...summary,
  ...mixture,
  ...impossible,
];
