import { TOOL_NAMES } from '../../tools/registry';
import type { Workspace } from '../../workspace/workspace';
import { type Agent, type Blueprint, InvalidTeam, type Task, type Team } from './blueprint';

/** Names match whatever their letter case, spacing or way of writing an accent. */
const key = (name: string) =>
  name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');

/** Each group of tools can do one kind of a task's work. */
export function toolsNeeded(task: Pick<Task, 'output_files' | 'delete_files' | 'moves'>): string[][] {
  return [
    ...(task.output_files.length ? [['write_file', 'edit_file', 'replace_everywhere', 'move_file', 'save_table']] : []),
    ...(task.delete_files.length ? [['delete_file']] : []),
    ...(task.moves.length ? [['move_file']] : []),
  ];
}

/** Makes a blueprint ready to run, or throws all that is wrong with it. */
export function preflight(blueprint: Blueprint, workspace: Workspace): Team {
  const faults: string[] = [];
  const agents = checkAgents(blueprint.agents, faults);
  const ids = blueprint.tasks.map((task, index) => task.id ?? `task-${index + 1}`);
  for (const id of repeated(ids)) faults.push(`Two tasks have the id "${id}".`);

  const tasks = blueprint.tasks.map((task, index): Task => {
    const id = ids[index] ?? '';
    const agent = agents.find(({ role }) => key(role) === key(task.assigned_agent_role));
    if (!agent) {
      const roles = agents.map(({ role }) => `"${role}"`).join(', ');
      faults.push(`Task "${id}" is assigned to the role "${task.assigned_agent_role}", which no agent has. The roles are ${roles}.`);
    }
    for (const tools of toolsNeeded(task)) {
      if (agent && !tools.some((tool) => agent.assigned_tools.includes(tool)))
        faults.push(`Task "${id}" needs ${tools[0]}, which "${agent.role}" lacks.`);
    }
    const dependency = (name: string) => {
      const found = ids.find((other) => key(other) === key(name));
      if (!found) faults.push(`Task "${id}" depends on "${name}", which is no task's id.`);
      return found ?? [];
    };
    const resolve = (path: string) => {
      try {
        return workspace.resolve(path);
      } catch (error) {
        faults.push(`Task "${id}": ${(error as Error).message}`);
        return path;
      }
    };
    // Resolving a link would name its target as the file to go.
    const resolveToRemove = (path: string) => {
      const resolved = resolve(path);
      if (resolved !== path && workspace.isLink(path))
        faults.push(`Task "${id}": ${path} is a link, and links cannot be moved or deleted.`);
      return resolved;
    };
    return {
      ...task,
      id,
      assigned_agent_role: agent?.role ?? '',
      depends_on: task.depends_on?.flatMap(dependency) ?? ids.slice(0, index),
      input_files: [...new Set(task.input_files.map(resolve))],
      output_files: [...new Set(task.output_files.map(resolve))],
      delete_files: [...new Set(task.delete_files.map(resolveToRemove))],
      moves: task.moves.map((move) => ({ path: resolveToRemove(move.path), new_path: resolve(move.new_path) })),
    };
  });

  const ordered = inRunningOrder(tasks, faults);
  if (faults.length) throw new InvalidTeam(faults);
  return { agents, tasks: ordered };
}

function checkAgents(agents: Agent[], faults: string[]): Agent[] {
  for (const role of repeated(agents.map((agent) => agent.role))) faults.push(`Two agents have the role "${role}".`);
  return agents.map((agent) => {
    const tools = agent.assigned_tools.map((name) => (key(name) === 'file_writer' ? 'write_file' : key(name)));
    for (const name of agent.assigned_tools.filter((_, index) => !TOOL_NAMES.includes(tools[index] ?? ''))) {
      faults.push(`"${agent.role}" is assigned the unknown tool "${name}". The tools are ${TOOL_NAMES.join(', ')}.`);
    }
    return { ...agent, assigned_tools: [...new Set(tools)] };
  });
}

const repeated = (names: string[]) => names.filter((name, index) => names.findIndex((other) => key(other) === key(name)) < index);

/** The written order, except that a task comes after those that it depends on. */
function inRunningOrder(tasks: Task[], faults: string[]): Task[] {
  const ordered = new Set<Task>();
  const visit = (task: Task, trail: Task[]) => {
    if (trail.includes(task)) {
      const cycle = [...trail.slice(trail.indexOf(task)), task].map(({ id }) => `"${id}"`);
      faults.push(`The tasks depend on each other in a cycle: ${cycle.join(' → ')}.`);
    } else if (!ordered.has(task)) {
      for (const other of tasks.filter(({ id }) => task.depends_on.includes(id))) visit(other, [...trail, task]);
      ordered.add(task);
    }
  };
  for (const task of tasks) visit(task, []);
  return [...ordered];
}
