import type { Goal } from '../types';
import { createGoals } from './create';
import { dataGoals } from './data';
import { extendGoals } from './extend';
import { fixGoals } from './fix';
import { impossibleGoals } from './impossible';
import { largeFileGoals } from './large-file';
import { largeTreeGoals } from './large-tree';
import { manyFilesGoals } from './many-files';
import { mixtureGoals } from './mixture';
import { moveDeleteGoals } from './move-delete';
import { questionGoals } from './question';
import { summaryGoals } from './summary';

export const goals: Goal[] = [
  ...createGoals,
  ...fixGoals,
  ...extendGoals,
  ...largeFileGoals,
  ...largeTreeGoals,
  ...questionGoals,
  ...manyFilesGoals,
  ...moveDeleteGoals,
  ...dataGoals,
  ...summaryGoals,
  ...mixtureGoals,
  ...impossibleGoals,
];

export { planningGoals } from './planning';
