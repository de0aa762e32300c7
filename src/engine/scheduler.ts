import type { Message } from '../models/chat-model';
import type { FinishedTask } from './agent/brief';
import { runTask } from './agent/loop';
import type { RunContext } from './context';
import type { Review } from './review';
import type { Task, Team } from './team/blueprint';

export interface TeamOutcome {
  status: 'done' | 'failed';
  answer: string;
}

/** Runs the tasks in order. Only a task that is done adds its edits to the change set. */
export async function runTasks(team: Team, prefix: Message[], context: RunContext, review: Review): Promise<TeamOutcome> {
  const { emit, changeSet } = context;
  const finished = new Map<string, FinishedTask>();

  for (const task of team.tasks) {
    const agent = team.agents.find(({ role }) => role === task.assigned_agent_role);
    const unmet = task.depends_on.find((id) => !finished.has(id));
    if (!agent || unmet) {
      emit({ type: 'task-ended', taskId: task.id, status: 'blocked', result: `It depends on "${unmet}", which was not done.` });
      continue;
    }
    emit({ type: 'task-started', taskId: task.id });
    const draft = changeSet.layer();
    const earlier = task.depends_on.flatMap((id) => finished.get(id) ?? []);
    const { status, result } = await runTask({ task, agent, earlier, prefix, draft }, context);
    if (status === 'done') {
      finished.set(task.id, { task, result, changes: draft.changes() });
      draft.merge();
      review.propose(changeSet.changes());
    }
    emit({ type: 'task-ended', taskId: task.id, status, result });
  }

  const status = finished.size === team.tasks.length ? 'done' : 'failed';
  return { status, answer: lastWords([...finished.values()]) || describeChanges(context) };
}

/** A result that a later task has spoken after is already part of that one's. */
function lastWords(finished: FinishedTask[]): string {
  const spoken = finished.filter(({ result }) => result);
  const isLast = ({ task }: FinishedTask) => !spoken.some((other) => other.task.depends_on.includes(task.id));
  const last = spoken.filter(isLast);
  const source = ({ input_files: [file, another] }: Task) => (last.length > 1 && file && !another ? `${file}: ` : '');
  return last.map(({ task, result }) => source(task) + result).join('\n\n');
}

function describeChanges({ changeSet }: RunContext): string {
  const paths = changeSet.changes().map((change) => change.movedFrom ?? change.path);
  return paths.length ? `Proposed changes to ${paths.join(', ')}.` : '';
}
