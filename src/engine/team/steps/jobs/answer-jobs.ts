import { wholeWords } from '../../../../workspace/search';
import { Query } from '../../../survey/words';
import { createJobs } from './create-jobs';
import type { Job } from './job';
import { LARGEST_GROUP, missingFile, type Request } from '../request';
import { digests, sources } from './sources';

export async function answerJobs(request: Request): Promise<Job[] | undefined> {
  const { survey, newNames, misspeltFiles } = request;
  const ranked = await request.ranked();
  // Names such as Node.js are written like files too.
  const missing = misspeltFiles.length ? undefined : newNames.find((name) => /^[^A-Z]|\/|\.(md|txt)$/.test(name));
  if (missing && !(await survey.filesWith(wholeWords(missing))).length) {
    const isAboutOthers =
      (await request.namedFiles()).length > 0 ||
      ranked.some(({ hits }) => hits.name.some((term) => !new Query(missing).terms.includes(term)));
    if (isAboutOthers) return createJobs(request);
    throw missingFile(missing);
  }
  const { paths, isSet } = await sources(request, ranked);
  if (paths.length) return isSet ? digests(paths) : [{ kind: 'answer', inputs: paths }];
  const depth = (path: string) => (/^readme/i.test(path) ? 0 : path.split('/').length);
  return [{ kind: 'answer', inputs: survey.paths.files.toSorted((a, b) => depth(a) - depth(b)).slice(0, LARGEST_GROUP) }];
}
