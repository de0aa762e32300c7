import type { Message } from '../../../models/chat-model';
import { earlierResults, material, persona } from '../brief';
import type { Worker } from '../worker';

/** A small model reads slowly and is distracted by what it does not need. */
const MAX_INPUT_TOKENS = 1200;
const MAX_EARLIER_TOKENS = 400;

/** What the user asked of this task. */
export const requestOf = ({ task, context }: Worker): string => task.request ?? context.goal;

/**
 * A request that stands alone. A small model heeds what it read last, so the order is: who it is, its material,
 * the text in hand, the goal, and what to write.
 */
export async function narrowPrompt(worker: Worker, inputs: string[], parts: { shown?: string; instruction: string }): Promise<Message[]> {
  const { agent, task, draft, prefix, context, model } = worker;
  const content = [
    `${persona(agent)} Task: ${task.description}. Expected output: ${task.expected_output}.`,
    task.request && `It is part of this goal: ${context.goal}`,
    earlierResults(worker, Math.min(MAX_EARLIER_TOKENS * worker.earlier.length, model.window / 8)),
    await material(
      draft,
      inputs,
      `${requestOf(worker)}\n${task.description}`,
      Math.min(MAX_INPUT_TOKENS + 200 * inputs.length, model.window / 4),
      0.6,
    ),
    parts.shown,
    `The user says: ${requestOf(worker)}`,
    // The steps of a small model's own plan are spelt out by the instruction. A team file's are not.
    !prefix.length && `Your task: ${task.description}`,
    parts.instruction,
  ];
  return [...prefix, { role: 'user', content: content.filter(Boolean).join('\n\n') }];
}
