import type { AskModel } from '../../model/requests';
import type { Survey } from '../../survey/survey';
import { type Blueprint, ImpossibleGoal } from '../blueprint';
import { answerJob, createJobs } from './content-jobs';
import { editJobs } from './edit-jobs';
import { blueprintFor, type Job, type PlannedJob } from './job';
import { deleteJob, moveJobs } from './file-jobs';
import { splitGoal } from './parts';
import { editOdds, likeliest } from './questions';
import { replaceJob } from './replace-job';
import { Request } from './request';

/** Of a clause, the model must be this sure. Otherwise it is only a detail of the goal. */
const CLAUSE_ODDS = 0.4;

/** Builds a blueprint from a small model's answers to narrow questions. The model says what is meant; the survey, what is possible. */
export async function planInSteps(survey: Survey, askModel: AskModel): Promise<Blueprint> {
  const whole = new Request(survey.goal, survey, askModel);
  const odds = await whole.ask.verbOdds();
  const isOneQuestion = odds.answer > 0.5 && !whole.newNames.length && !/[.!]\s/.test(whole.text);
  const parts = isOneQuestion ? [whole] : await splitGoal(whole);
  const jobs = parts.length > 1 ? await jobsForParts(parts) : [];
  return blueprintFor(jobs.length > 1 ? jobs : await jobsFor(whole));
}

async function jobsForParts(parts: Request[]): Promise<PlannedJob[]> {
  const jobs: PlannedJob[] = [];
  const toRead: string[] = [];
  for (const part of parts) {
    const found = await jobsFor(part).catch((error: unknown) => {
      if (error instanceof ImpossibleGoal && !part.mentions.length) return [];
      throw error;
    });
    const kept = await Promise.all(found.map((job) => isAskedFor(job, part)));
    if (!kept.includes(true)) toRead.push(...(await part.namedFiles()));
    for (const job of found.filter((_, index) => kept[index])) {
      const same = jobs.find((other) => ('path' in job ? 'path' in other && other.path === job.path : job.kind === 'answer' && other.kind === 'answer'));
      if (!same) jobs.push({ ...job, part: part.text });
      else same.part = `${same.part}; ${part.text}`;
      if (same && 'inputs' in same && 'inputs' in job) same.inputs = [...new Set([...same.inputs, ...job.inputs])];
    }
  }
  return jobs.map((job) => ('inputs' in job ? { ...job, inputs: [...new Set([...job.inputs, ...toRead])] } : job));
}

async function isAskedFor(job: Job, part: Request): Promise<boolean> {
  const odds = await part.ask.verbOdds();
  switch (job.kind) {
    case 'answer':
      return odds.answer >= CLAUSE_ODDS;
    case 'create':
      return part.newNames.length > 0 || odds.create >= CLAUSE_ODDS;
    case 'edit': {
      const hits = (await part.ranked()).find(({ path }) => path === job.path)?.hits;
      const isAboutIt = (await part.namedFiles()).includes(job.path) || (hits && hits.name.length + hits.defined.length + hits.text.length > 0);
      return Boolean(isAboutIt) && editOdds(odds) + odds.move >= CLAUSE_ODDS;
    }
    default:
      return true;
  }
}

/** Tries the actions from the likeliest down, and takes the first that the workspace bears out. */
async function jobsFor(request: Request): Promise<Job[]> {
  const odds = await request.ask.verbOdds();
  // The rarer actions are weighted up, since the model underrates them and each has facts to pass first.
  const likelihoods = {
    edit: editOdds(odds),
    create: odds.create * (request.newNames.length ? 8 : 1.6),
    answer: (odds.answer + odds.read) * 1.3,
    rename: (odds.rename + odds.move) * 4,
    delete: odds.delete * 2.5,
    refuse: odds.refuse * 2,
  };
  const attempts: Record<keyof typeof likelihoods, () => Promise<Job[] | undefined>> = {
    edit: () => editJobs(request),
    create: () => createJobs(request),
    answer: () => answerJob(request),
    rename: async () => (await moveJobs(request)) ?? replaceJob(request),
    delete: () => deleteJob(request),
    refuse: () => Promise.reject(new ImpossibleGoal('the team can only read and change the files of the workspace.')),
  };
  for (const action of likeliest(likelihoods)) {
    const jobs = await attempts[action]();
    if (jobs?.length) return jobs;
  }
  return [];
}
