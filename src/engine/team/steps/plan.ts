import type { AskModel } from '../../model/requests';
import type { Survey } from '../../survey/survey';
import { type Blueprint, ImpossibleGoal } from '../blueprint';
import { answerJob, createJobs, editJobs } from './content-jobs';
import { blueprintFor, type Job, type PlannedJob } from './job';
import { deleteJob, renameJobs } from './name-jobs';
import { splitGoal } from './parts';
import type { Verb, VerbOdds } from './questions';
import { Request } from './request';

type Action = 'edit' | 'create' | 'answer' | 'rename' | 'delete' | 'refuse';

const likeliest = <Key extends string>(odds: Record<Key, number>) => (Object.keys(odds) as Key[]).sort((a, b) => odds[b] - odds[a]);

/** Builds a blueprint from a small model's answers to narrow questions. The model says what is meant; the survey, what is possible. */
export async function planInSteps(survey: Survey, askModel: AskModel): Promise<Blueprint> {
  const whole = new Request(survey.goal, survey, askModel);
  const wholeOdds = await whole.ask.verbOdds();
  const secondActionOdds = async () => {
    const { fix, change, add } = wholeOdds;
    return (await whole.ask.afterVerb(likeliest({ fix, change, add })[0] ?? 'change')).more;
  };
  const parts = await splitGoal(whole, survey, askModel, secondActionOdds);
  if (parts.length === 1) return blueprintFor(await jobsFor(whole, wholeOdds));

  const jobs: PlannedJob[] = [];
  for (const part of parts) {
    const found = await jobsFor(part, await part.ask.verbOdds()).catch((error: unknown) => {
      if (error instanceof ImpossibleGoal && !part.mentions.length) return [];
      throw error;
    });
    jobs.push(...found.map((job) => ({ ...job, part: part.text })));
  }
  const distinct = withOneWriterPerFile(jobs);
  return blueprintFor(distinct.length > 1 ? distinct : await jobsFor(whole, wholeOdds));
}

function withOneWriterPerFile(jobs: PlannedJob[]): PlannedJob[] {
  const kept: PlannedJob[] = [];
  for (const job of jobs) {
    const isSame = (other: Job) => ('path' in job ? 'path' in other && other.path === job.path : job.kind === 'answer' && other.kind === 'answer');
    const same = kept.find(isSame);
    if (!same) kept.push(job);
    else same.part = `${same.part}; ${job.part}`;
    if (same && 'inputs' in same && 'inputs' in job) same.inputs = [...new Set([...same.inputs, ...job.inputs])];
  }
  return kept;
}

/** Tries the actions from the likeliest down, and takes the first that the workspace bears out. */
async function jobsFor(request: Request, odds: VerbOdds): Promise<Job[]> {
  const editVerb: Verb = likeliest({ fix: odds.fix, change: odds.change, add: odds.add })[0] ?? 'change';
  const namesNewFile = request.newNames.length > 0;
  const actions: Record<Action, number> = {
    edit: odds.fix + odds.change + odds.add,
    create: odds.create * (namesNewFile ? 8 : 1.6),
    answer: odds.answer * 1.3,
    rename: (odds.rename + odds.move) * 4,
    delete: odds.delete * 2.5,
    refuse: odds.refuse * 2,
  };
  const attempts: Record<Action, () => Promise<Job[] | undefined>> = {
    edit: () => editJobs(request, editVerb, odds),
    create: () => createJobs(request),
    answer: () => answerJob(request),
    rename: () => renameJobs(request, odds),
    delete: () => deleteJob(request, odds),
    refuse: () => Promise.reject(new ImpossibleGoal('the team can only read and change the files of the workspace.')),
  };
  for (const action of likeliest(actions)) {
    const jobs = await attempts[action]();
    if (jobs?.length) return jobs;
  }
  return [];
}
