import type { z } from 'zod';
import type { Draft } from '../workspace/draft';

/** A yes-or-no question for the user. `text` is ready to show. */
export type Question = { kind: 'secret-file'; path: string; text: string } | { kind: 'cloud-model'; model: string; text: string };

/** Resolves to whether the user agreed. The signal aborts when the run is stopped. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<boolean>;

export interface ToolContext {
  draft: Draft;
  /** The most characters that a result may hold. */
  resultLimit: number;
  ask: Ask;
  signal: AbortSignal;
}

export interface Tool<Args extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  args: Args;
  access: 'read' | 'write';
  /** Returns text for the model. Throws an error whose message names the model's next move. */
  run(args: z.infer<Args>, context: ToolContext): Promise<string>;
}

export const defineTool = <Args extends z.ZodObject>(tool: Tool<Args>): Tool<Args> => tool;
