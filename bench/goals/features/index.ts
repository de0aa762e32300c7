import type { Files, Goal, PlanningGoal } from '../types';
import { assertInDjango, djangoFiles } from './django';
import { type Edit, FEATURES } from './features';

export function featureGoals(): { goals: Goal[]; planningGoals: PlanningGoal[] } {
  const files = djangoFiles();
  const goals = FEATURES.map(({ id, text, assertions, edits }) => {
    const solution = applyEdits(files, edits);
    return {
      id,
      kind: 'feature' as const,
      text,
      // A field only so that it counts towards the fingerprint, which sees no closures.
      assertions,
      files: () => files,
      mayChange: Object.keys(solution),
      check: (outcome) => assertInDjango(outcome, assertions),
      solution: { files: solution },
    } satisfies Goal & { assertions: string };
  });
  const planningGoals = goals.map(({ id, kind, text, mayChange }) => ({ id, kind, text, files: () => files, change: mayChange }));
  return { goals, planningGoals };
}

function applyEdits(files: Files, edits: Edit[]): Files {
  const edited: Files = {};
  for (const edit of edits) {
    const text = edited[edit.file] ?? files[edit.file];
    if (text === undefined) throw new Error(`Django has no ${edit.file}.`);
    if ('append' in edit) {
      edited[edit.file] = text + edit.append;
      continue;
    }
    const parts = text.split(edit.find);
    if (parts.length !== 2) throw new Error(`${edit.file} holds "${edit.find}" ${parts.length - 1} times, not once.`);
    edited[edit.file] = parts.join(edit.replace);
  }
  return edited;
}
