import type { Step, Worker } from '../worker';
import { narrowPrompt } from './prompt';

const MAX_ANSWER_TOKENS = 1000;

/** With its material in hand and nothing to write, a worker's only step is its reply. */
export async function answerDirectly(worker: Worker): Promise<Step> {
  const { task, context, askModel } = worker;
  const instruction = task.input_files.length ? 'Answer briefly, with the facts from the files above.' : '';
  const messages = await narrowPrompt(worker, task.input_files, { instruction });
  const { text, cutOff } = await askModel({ messages, think: context.settings.think, temperature: 0, maxTokens: MAX_ANSWER_TOKENS * (context.settings.think ? 4 : 1) });
  if (!text.trim()) return { kind: 'unusable', reason: 'The reply was empty.' };
  return { kind: 'finish', text: cutOff ? `${text}… [cut off for length]` : text };
}
