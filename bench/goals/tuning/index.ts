import type { Goal } from '../types';

export { planningGoals } from './planning';
export const goals: Goal[] = [];
