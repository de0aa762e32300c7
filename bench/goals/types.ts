/** File contents by workspace-relative path. */
export type Files = Record<string, string>;

export const GOAL_KINDS = [
  'create',
  'fix',
  'extend',
  'large-file',
  'large-tree',
  'question',
  'many-files',
  'move-delete',
  'data',
  'summary',
  'mixture',
  'impossible',
] as const;

export type GoalKind = (typeof GOAL_KINDS)[number] | 'humaneval' | 'feature';

/** What a check may look at once a harness has finished. */
export interface Outcome {
  /** The harness's final reply to the user. */
  answer: string;
  exitStatus: number;
  exists(path: string): boolean;
  /** Throws if the file is missing. */
  read(path: string): string;
  /** Runs a program in a throwaway copy of the workspace and returns its stdout. Throws if it fails or hangs. */
  run(program: string, ...args: string[]): string;
}

export interface Goal {
  id: string;
  kind: GoalKind;
  /** What the user types. */
  text: string;
  files(): Files;
  /** Paths or globs that the goal gives a reason to create, change or remove. All else must keep its bytes. */
  mayChange: string[];
  /** Throws unless the goal was met. */
  check(outcome: Outcome): void;
  /** One right outcome, which proves that the check can pass. `null` removes a file. */
  solution: { files?: Record<string, string | null>; answer?: string; exitStatus?: number };
}

/** A goal with the files that a right plan names. A move is one `remove` and one `create`. */
export interface PlanningGoal {
  id: string;
  kind: GoalKind;
  text: string;
  files(): Files;
  /** Inputs that the plan must name. It may name more. */
  read?: string[];
  /** Existing files that it must change, and no others. */
  change?: string[];
  /** New files that it must create, and no others. A glob stands for a name that the goal leaves open. */
  create?: string[];
  /** Existing files that must go, and no others. */
  remove?: string[];
}
