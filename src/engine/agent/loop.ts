import { ModelError } from '../../models/chat-model';
import { toolsNamed } from '../../tools/registry';
import type { RunContext } from '../context';
import { toolModeFor } from '../model/selection';
import { requester } from '../model/requests';
import type { Assignment } from './brief';
import { runCalls } from './calls';
import { findProblems, type Problem } from './checks';
import { constrainedSteps } from './constrained/steps';
import type { Conversation } from './conversation';
import { nativeInstructions, nativeSteps } from './native';
import { type Feedback, type NextStep, openConversation, type Step, type Worker } from './worker';

const MAX_SEND_BACKS = 2;
/** Unusable replies in a row after which `auto` gives up on native calls. */
const NATIVE_FAILURES = 3;

export interface TaskResult {
  status: 'done' | 'failed';
  result: string;
}

/** The one agent loop: get a step, carry it out, and let the checks say when the task is done. */
export async function runTask(assignment: Assignment, context: RunContext): Promise<TaskResult> {
  const { task, agent } = assignment;
  const { settings, emit } = context;
  const model = await context.openModel(agent.model);
  const worker: Worker = {
    ...assignment,
    context,
    model: model.info,
    askModel: requester(model, context, task.id),
    tools: toolsNamed(agent.assigned_tools),
  };
  const notice = (text: string) => emit({ type: 'notice', taskId: task.id, text });
  const failed = (...reasons: string[]): TaskResult => ({ status: 'failed', result: reasons.filter(Boolean).join(' ') });

  let isNative = toolModeFor(model.info, settings) === 'native';
  const conversation = await openConversation(worker, isNative ? nativeInstructions(worker.tools) : '');
  let nextStep = (isNative ? nativeSteps : constrainedSteps)(worker, conversation);
  const feedback: Feedback = { problems: [], stalls: 0 };
  const seenResults = new Set<string>();
  const raised = new Set<string>();
  let [sendBacks, unusable, lastSetback] = [0, 0, ''];

  for (let turn = 0; turn < settings.maxTurns; turn++) {
    const step = await stepOrReason(nextStep, feedback, conversation);
    if (step.kind === 'give-up') return failed(step.reason);
    feedback.stalls++;
    unusable = step.kind === 'unusable' ? unusable + 1 : 0;

    if (step.kind === 'calls') {
      const { progressed, setback } = await runCalls(worker, step, conversation, seenResults);
      if (progressed) feedback.stalls = 0;
      lastSetback = setback;
    } else if (step.kind === 'unusable') {
      notice((lastSetback = step.reason));
      conversation.add({ role: 'user', content: step.reason });
    } else {
      // A capable model that insists is believed. A small one is not, and cannot go beyond its planned files.
      const isWaived = ({ kind, text }: Problem) =>
        isNative ? kind !== 'fault' && raised.has(text) : kind === 'elsewhere' || (kind === 'doubt' && raised.has(text));
      feedback.problems = (await findProblems(assignment, context)).filter((problem) => !isWaived(problem));
      if (!feedback.problems.length) return { status: 'done', result: step.text.trim() };
      lastSetback = feedback.problems.map(({ text }) => text).join(' ');
      if (sendBacks++ === MAX_SEND_BACKS) return failed(lastSetback, step.text.trim() && `The agent said: ${step.text.trim()}`);
      for (const { text } of feedback.problems) raised.add(text);
      notice(`Sent back: ${lastSetback}`);
      conversation.add({ role: 'assistant', content: step.text }, { role: 'user', content: sendBack(feedback.problems) });
    }

    if (isNative && settings.toolMode === 'auto' && unusable === NATIVE_FAILURES) {
      notice('The model’s own tool calls keep failing, so it is now asked for one step at a time.');
      [isNative, nextStep, feedback.stalls] = [false, constrainedSteps(worker, conversation), 0];
    }
    if (feedback.stalls >= settings.maxIter) return failed(`No progress in ${settings.maxIter} turns.`, lastSetback);
  }
  return failed(`Not finished after ${settings.maxTurns} turns.`, lastSetback);
}

/** The model's mistakes cost a turn. Only the server's faults end the run. */
async function stepOrReason(nextStep: NextStep, feedback: Feedback, conversation: Conversation, tightenings = 0): Promise<Step> {
  try {
    return await nextStep(feedback);
  } catch (error) {
    if (error instanceof ModelError && error.kind === 'bad-output') return { kind: 'unusable', reason: error.message };
    if (!(error instanceof ModelError) || error.kind !== 'overflow' || tightenings === 2) throw error;
    conversation.tighten();
    return stepOrReason(nextStep, feedback, conversation, tightenings + 1);
  }
}

function sendBack(problems: Problem[]): string {
  const mayInsist = problems.every(({ kind }) => kind !== 'fault');
  const advice = mayInsist
    ? 'Mend this with your tools. If it is as it should be, give your final reply again.'
    : 'Mend this with your tools.';
  return `The task is not done. ${problems.map(({ text }) => text).join(' ')} ${advice}`;
}
