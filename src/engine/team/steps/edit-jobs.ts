import { posix } from 'node:path';
import { closeToBest } from '../../survey/ranking';
import type { RankedFile } from '../../survey/survey';
import { ImpossibleGoal } from '../blueprint';
import { createJobs } from './content-jobs';
import type { Job } from './job';
import { editVerb } from './questions';
import { valueSwapJob } from './replace-job';
import { LARGEST_GROUP, type Request } from './request';

const MANY_FILES_ODDS = 0.3;
/** Enough when the survey cannot tell the best files apart either. */
const MANY_TIED_FILES_ODDS = 0.1;

export async function editJobs(request: Request): Promise<Job[] | undefined> {
  const { survey, ask } = request;
  const odds = await ask.verbOdds();
  const verb = editVerb(odds);
  const named = [...(await request.namedFiles()), ...request.misspeltFiles];
  const edit = (targets: string[]) => targets.map((path): Job => ({ kind: 'edit', path, inputs: named.filter((other) => !targets.includes(other)) }));

  const [missing] = request.newNames;
  if (missing && !named.length) {
    if (verb === 'fix') throw new ImpossibleGoal(`there is no file ${missing} in the workspace.`);
    const created = await createJobs(request);
    if (created) return created;
  }
  const swap = verb === 'change' ? await valueSwapJob(request) : undefined;
  if (swap) return swap;
  if (named.length === 1 || (named.length && request.listsItsFiles)) return edit(named);
  if (named.length) return edit([await ask.choose('Which file must be edited?', 'The file to edit is ', named)]);

  const ranked = await request.rankedInAnyLanguage();
  const many = verb === 'fix' ? [] : await manyFiles(request, ranked);
  if (many.length) return edit(many);
  if (ranked[0]) return edit([ranked[0].path]);
  const created = odds.create + odds.add > 0.3 ? await createJobs(request) : undefined;
  if (created) return created;
  if (survey.paths.files.length === 1) return edit(survey.paths.files);
  throw new ImpossibleGoal('no file in the workspace matches the goal. Name the file to change.');
}

/** The files to change if the request is about many; else none. */
async function manyFiles(request: Request, ranked: RankedFile[]): Promise<string[]> {
  const { ask, survey, group } = request;
  const { manyFiles: odds } = await ask.extent();
  const ofOneKind = (files: RankedFile[]) => files.map(({ path }) => path).filter((path) => posix.extname(path) === posix.extname(files[0]?.path ?? ''));
  const within = (files: string[]) => (files.length > 1 && files.length <= LARGEST_GROUP ? files : undefined);
  if (odds < MANY_FILES_ODDS) return (odds >= MANY_TIED_FILES_ODDS && (within(group) ?? within(ofOneKind(closeToBest(ranked, 0.98))))) || [];

  const alike = within(group) ?? within(ofOneKind(closeToBest(ranked, 0.6)));
  if (alike) return alike;
  const [extension] = (await ask.objectOf(`${editVerb(await ask.verbOdds())} all *.`)).split(' ');
  return within(survey.paths.lookUp(`*.${extension}`).files) ?? [];
}
