import type { ChatModel, Message } from '../../models/chat-model';
import type { RunContext } from '../context';
import { toolModeFor } from '../model/selection';
import { requester } from '../model/requests';
import { Survey } from '../survey/survey';
import { ImpossibleGoal, InvalidTeam, type Team } from './blueprint';
import { preflight } from './preflight';
import { STEP_EXAMPLES } from './steps/examples';
import { planInSteps } from './steps/plan';
import { planWhole } from './whole-plan';

/** A capable model writes the team whole; a small one answers narrow questions. `prefix` is for its workers to start with. */
export async function designTeam(context: RunContext, model: ChatModel): Promise<{ team: Team; prefix: Message[] }> {
  const { goal, changeSet, settings, emit, signal } = context;
  emit({ type: 'waiting', reason: 'Surveying the workspace' });
  const survey = await Survey.take(goal, changeSet, signal);
  const askModel = requester(model, context);
  if (toolModeFor(model.info, settings) === 'native') return { team: await planWhole(survey, askModel, model.info, emit), prefix: [] };
  try {
    return { team: preflight(await planInSteps(survey, askModel), changeSet.workspace), prefix: STEP_EXAMPLES };
  } catch (error) {
    throw error instanceof InvalidTeam ? new ImpossibleGoal(error.message) : error;
  }
}
