import type { Goal } from '../types';
import { create } from './kinds/create';
import { data } from './kinds/data';
import { extend } from './kinds/extend';
import { fix } from './kinds/fix';
import { impossible } from './kinds/impossible';
import { largeFile } from './kinds/large-file';
import { largeTree } from './kinds/large-tree';
import { manyFiles } from './kinds/many-files';
import { mixture } from './kinds/mixture';
import { moveDelete } from './kinds/move-delete';
import { question } from './kinds/question';
import { summary } from './kinds/summary';

export { planningGoals } from './planning';

export const goals: Goal[] = [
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
