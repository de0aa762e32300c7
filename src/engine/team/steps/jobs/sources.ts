import { closeToBest } from '../../../survey/ranking';
import type { RankedFile } from '../../../survey/survey';
import type { Job } from './job';
import { LARGEST_GROUP, type Request } from '../request';

const MAX_RANKED_INPUTS = 3;

/** The files that a request is about. `isSet` says that it means all of them alike, and not whichever holds the answer. */
export async function sources(request: Request, ranked: RankedFile[]): Promise<{ paths: string[]; isSet: boolean }> {
  const named = [...(await request.namedFiles()), ...request.misspeltFiles];
  if (named.length) return { paths: named, isSet: named.length > 2 };
  const group = request.group.length <= LARGEST_GROUP ? request.group : [];
  const called = closeToBest(ranked, 0.3).filter(({ hits }) => hits.name.length);
  const best = [...called.slice(0, MAX_RANKED_INPUTS), ...closeToBest(ranked, 0.6).slice(0, group.length ? 1 : MAX_RANKED_INPUTS)].map(
    ({ path }) => path,
  );
  const pointsWithin = called.length
    ? !group.every((path) => called.some((file) => file.path === path))
    : closeToBest(ranked, 0.5).length === 1;
  // The folder's name may be only an ordinary word of the request.
  const isPointed = pointsWithin || !group.includes(ranked[0]?.path ?? group[0] ?? '');
  return group.length > 1 && !isPointed
    ? { paths: group, isSet: true }
    : { paths: [...new Set([...best, ...(called.length ? [] : group)])], isSet: false };
}

export const digests = (paths: string[]) => paths.map((source): Job => ({ kind: 'digest', source }));
