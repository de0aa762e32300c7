import { z } from 'zod';

export const MAX_TASKS = 100;

const text = z.string().trim().min(1);
const paths = z.array(text).default([]);

export const agentSchema = z.strictObject({
  role: text,
  goal: z.string(),
  backstory: z.string(),
  assigned_tools: z.array(z.string()),
  model: text.optional(),
});

export const taskSchema = z.strictObject({
  id: text.optional(),
  description: text,
  expected_output: z.string(),
  assigned_agent_role: text,
  /** The piece of the user's goal that it serves, where that is not the whole. */
  request: text.optional(),
  depends_on: z.array(text).optional(),
  input_files: paths,
  output_files: paths,
  delete_files: paths,
  moves: z.array(z.strictObject({ path: text, new_path: text })).default([]),
  /** Nothing may go from the output files. */
  only_adds: z.boolean().optional(),
  /** A replacement that is all there is to do in the output files. */
  replace: z.strictObject({ old_text: z.string().min(1), new_text: z.string() }).optional(),
});

/** A team as a user or the architect writes it. */
export const blueprintSchema = z.strictObject({
  $schema: z.string().optional(),
  process: z.literal('sequential').optional(),
  agents: z.array(agentSchema).min(1).max(MAX_TASKS),
  tasks: z.array(taskSchema).min(1).max(MAX_TASKS),
});

export type Blueprint = z.infer<typeof blueprintSchema>;
export type Agent = z.infer<typeof agentSchema>;
export type Task = z.infer<typeof taskSchema> & { id: string; depends_on: string[] };

/** A blueprint that has passed pre-flight: its names match exactly, and its tasks are in an order that can run. */
export interface Team {
  agents: Agent[];
  tasks: Task[];
}

export class InvalidTeam extends Error {
  constructor(readonly faults: string[]) {
    super(faults.join('\n'));
  }
}

export class ImpossibleGoal extends Error {
  constructor(reason: string) {
    super(`This cannot be done: ${reason}`);
  }
}

export function parseBlueprint(value: unknown): Blueprint {
  const parsed = blueprintSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InvalidTeam(
    parsed.error.issues.slice(0, 10).map((issue) => `${z.core.toDotPath(issue.path) || 'The team'}: ${issue.message}.`),
  );
}

export const changesFiles = (task: Task): boolean => task.output_files.length + task.delete_files.length + task.moves.length > 0;
