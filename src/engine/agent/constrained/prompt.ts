import type { Message } from '../../../models/chat-model';
import { earlierResults, material, persona } from '../brief';
import type { Worker } from '../worker';

/** A small model reads slowly and is distracted by what it does not need. */
const MAX_INPUT_TOKENS = 1200;
const MAX_EARLIER_TOKENS = 400;

/**
 * A request that stands alone. A small model heeds what it read last, so the order is: who it is, its material,
 * the text in hand, the goal, and what to write.
 */
export async function narrowPrompt(worker: Worker, inputs: string[], parts: { shown?: string; instruction: string }): Promise<Message[]> {
  const { agent, task, draft, prefix, context, model } = worker;
  const content = [
    `${persona(agent)} Task: ${task.description} Expected output: ${task.expected_output}`,
    earlierResults(worker, Math.min(MAX_EARLIER_TOKENS * worker.earlier.length, model.window / 8)),
    await material(draft, inputs, `${context.goal}\n${task.description}`, Math.min(MAX_INPUT_TOKENS + 200 * inputs.length, model.window / 4), 0.6),
    parts.shown,
    `The user says: ${context.goal}`,
    parts.instruction,
  ];
  return [...prefix, { role: 'user', content: content.filter(Boolean).join('\n\n') }];
}
