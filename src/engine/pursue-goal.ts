import type { Ask } from '../tools/tool';
import { Draft } from '../workspace/draft';
import type { Workspace } from '../workspace/workspace';
import type { RunContext } from './context';
import type { EventSink } from './events';
import type { Host } from './host';
import { modelOpener, toolModeFor } from './model/selection';
import type { Review } from './review';
import { runTasks, type TeamOutcome } from './scheduler';
import type { RunSettings } from './settings';
import { designTeam } from './team/architect';
import type { Blueprint } from './team/blueprint';
import { withNamedInputs } from './team/named-inputs';
import { preflight } from './team/preflight';

export const MAX_GOAL_CHARACTERS = 100_000;

interface Pursuit {
  goal: string;
  settings: RunSettings;
  host: Host;
  team?: Blueprint;
  planOnly?: boolean;
  workspace: Workspace;
  review: Review;
  emit: EventSink;
  signal: AbortSignal;
}

/** The way of a run, from the goal to changes that wait for review. */
export async function pursueGoal(pursuit: Pursuit): Promise<TeamOutcome> {
  const { goal, settings, host, workspace, emit, signal } = pursuit;
  if (goal.length > MAX_GOAL_CHARACTERS)
    throw new Error('The goal is too long. Put its material in a file, and name that file in the goal.');
  const givenTeam = pursuit.team && (await withNamedInputs(preflight(pursuit.team, workspace), goal, workspace));
  if (givenTeam) emit({ type: 'team-planned', team: givenTeam });
  if (givenTeam && pursuit.planOnly) return { status: 'done', answer: '' };

  emit({ type: 'waiting', reason: 'Connecting to Ollama' });
  const ask = askingOnce(host.ask, emit);
  const openModel = modelOpener(settings, { ...host, ask }, signal);
  const model = await openModel(givenTeam?.agents[0]?.model);
  emit({ type: 'model-chosen', model: model.info.name, window: model.info.window, toolMode: toolModeFor(model.info, settings) });

  const context: RunContext = { goal, settings, changeSet: new Draft(workspace), openModel, ask, emit, signal };
  const { team, prefix } = givenTeam ? { team: givenTeam, prefix: [] } : await designTeam(context, model);
  if (!givenTeam) emit({ type: 'team-planned', team });
  if (pursuit.planOnly) return { status: 'done', answer: '' };

  // A model that is missing or refused should end the run before any work, not halfway.
  for (const agent of team.agents) await openModel(agent.model);
  return runTasks(team, prefix, context, pursuit.review);
}

/** Puts questions in the run's state, remembers the answers, and gives up waiting on Stop. */
function askingOnce(ask: Ask, emit: EventSink): Ask {
  const answers = new Map<string, boolean>();
  return async (question, signal) => {
    const known = answers.get(question.text);
    if (known !== undefined) return known;
    emit({ type: 'question-asked', question });
    const allowed = await new Promise<boolean>((resolve, reject) => {
      if (signal.aborted) return resolve(false);
      signal.addEventListener('abort', () => resolve(false), { once: true });
      ask(question, signal).then(resolve, reject);
    });
    signal.throwIfAborted();
    answers.set(question.text, allowed);
    emit({ type: 'question-answered', allowed });
    return allowed;
  };
}
