import { posix } from 'node:path';
import { wholeWords } from '../../../workspace/search';
import { languageOf } from '../../fence';
import { isFileName, isTest } from '../../survey/mentions';
import { closeToBest, isLiteralTerm } from '../../survey/ranking';
import type { RankedFile } from '../../survey/survey';
import { Query, wordsOf } from '../../survey/words';
import { grammarOf } from '../../syntax/parser';
import { ImpossibleGoal } from '../blueprint';
import type { Job } from './job';
import { editOdds } from './questions';
import { LARGEST_GROUP, type Request } from './request';

const MAX_RANKED_INPUTS = 3;
const SAMPLE_BYTES = 400;
/** More material than this is digested source by source before a file is written from it. */
const DIRECTLY_READ_BYTES = 4000;

/** The files that a request is about. `isSet` says that it means all of them alike, and not whichever holds the answer. */
async function sources(request: Request, ranked: RankedFile[]): Promise<{ paths: string[]; isSet: boolean }> {
  const named = [...(await request.namedFiles()), ...request.misspeltFiles];
  if (named.length) return { paths: named, isSet: named.length > 2 };
  const group = request.group.length <= LARGEST_GROUP ? request.group : [];
  const called = closeToBest(ranked, 0.3).filter(({ hits }) => hits.name.length);
  const best = [...called.slice(0, MAX_RANKED_INPUTS), ...closeToBest(ranked, 0.6).slice(0, group.length ? 1 : MAX_RANKED_INPUTS)].map(({ path }) => path);
  const isPointed = called.length ? !group.every((path) => called.some((file) => file.path === path)) : closeToBest(ranked, 0.5).length === 1;
  return group.length > 1 && !isPointed ? { paths: group, isSet: true } : { paths: [...new Set([...best, ...(called.length ? [] : group)])], isSet: false };
}

const digests = (paths: string[]) => paths.map((source): Job => ({ kind: 'digest', source }));

export async function answerJobs(request: Request): Promise<Job[] | undefined> {
  const { survey, newNames, misspeltFiles } = request;
  const ranked = await request.ranked();
  // Names such as Node.js are written like files too.
  const missing = misspeltFiles.length ? undefined : newNames.find((name) => /^[^A-Z]|\/|\.(md|txt)$/.test(name));
  if (missing && !(await survey.filesWith(wholeWords(missing))).length) {
    const isAboutOthers = (await request.namedFiles()).length > 0 || ranked.some(({ hits }) => hits.name.some((term) => !new Query(missing).terms.includes(term)));
    if (isAboutOthers) return createJobs(request);
    throw new ImpossibleGoal(`there is no file ${missing} in the workspace.`);
  }
  const { paths, isSet } = await sources(request, ranked);
  if (paths.length) return isSet ? digests(paths) : [{ kind: 'answer', inputs: paths }];
  const depth = (path: string) => (/^readme/i.test(path) ? 0 : path.split('/').length);
  return [{ kind: 'answer', inputs: survey.paths.files.toSorted((a, b) => depth(a) - depth(b)).slice(0, LARGEST_GROUP) }];
}

export async function createJobs(request: Request): Promise<Job[] | undefined> {
  const { paths, draft } = request.survey;
  const [said = ''] = (await request.ask.objectOf('create')).split(' ');
  const { newNames } = request;
  const source = newNames.find((name) => posix.parse(name).name === posix.parse(said).name && posix.extname(name) !== posix.extname(said));
  if (source && posix.extname(said) && newNames.length === 1 && wordsOf(request.text).includes(posix.extname(said).slice(1))) {
    throw new ImpossibleGoal(`there is no file ${source} in the workspace.`);
  }
  // A name that the model made up counts for less than an existing file that the user named as the place for the work.
  const named = await request.namedFiles();
  const odds = await request.ask.verbOdds();
  const isLikeNamed = named.some((file) => posix.extname(file) === posix.extname(said) && isTest(file) === isTest(said));
  if (!newNames.length && named.length && odds.create < editOdds(odds) * (isLikeNamed ? 3 : 1.5)) return undefined;
  // A dot file is often only mentioned, as in a list of what to ignore.
  const written = newNames.filter((name) => !name.startsWith('.') || name === said);
  const names = written.length ? written : inventedPath(request, said);
  if (!names.length || names.some((name) => draft.exists(draft.workspace.resolve(name)) || paths.lookUp(name).kind === 'file')) return undefined;

  // A file that merely shares a word with the goal is no material for a new one.
  const ranked = (await request.ranked()).filter(({ hits }) => hits.name.length > 0 || hits.defined.some(isLiteralTerm) || (!grammarOf(names[0] ?? '') && hits.text.length > 1));
  const { paths: found, isSet } = await sources(request, ranked);
  const isLong = isSet && found.reduce((sum, path) => sum + (draft.read(path)?.length ?? 0), 0) > DIRECTLY_READ_BYTES;
  const inputsFor = (path: string) => (isLong ? [] : found.length && !(isSet && grammarOf(path)) ? found : neighbours(path, request));
  return [...(isLong ? digests(found) : []), ...names.map((path): Job => ({ kind: 'create', path, inputs: inputsFor(path) }))];
}

/** New code follows the style of a short file beside it. A new text in a folder of its kind is likely to be about the others. */
function neighbours(path: string, { survey }: Request): string[] {
  const folder = posix.dirname(path);
  const beside = survey.paths.files.filter((file) => posix.dirname(file) === folder);
  if (!grammarOf(path)) return folder !== '.' && /\.(md|txt)$/.test(path) && beside.length <= LARGEST_GROUP ? beside : [];
  const isShort = (file: string) => (survey.draft.read(file)?.length ?? 0) > 50 && (survey.draft.read(file)?.length ?? 0) < SAMPLE_BYTES;
  return folder === '.' ? [] : beside.filter((file) => posix.extname(file) === posix.extname(path)).slice(0, LARGEST_GROUP).filter(isShort).slice(0, 1);
}

/** The model's name for a new file, in the project's language and beside the files of its kind. */
function inventedPath(request: Request, said: string): string[] {
  const { files } = request.survey.paths;
  const words = wordsOf(request.text);
  const isFromRequest = /^[A-Z]/.test(said) && words.includes(said.toLowerCase());
  if (!/^[\w.-]+(\/[\w.-]+)*$/.test(said) || said.includes('..') || !(isFileName(said, files) || isFromRequest)) return [];

  const { name, ext: saidExtension } = posix.parse(said);
  const withExtension = (extension: string) => files.filter((file) => posix.extname(file) === extension);
  const [usual] = [...new Set(files.filter(grammarOf).map((file) => posix.extname(file)))].sort((a, b) => withExtension(b).length - withExtension(a).length);
  const isForeign = grammarOf(said) && !withExtension(saidExtension).length && !words.includes(languageOf(said)) && saidExtension !== '.sh';
  const extension = isForeign && usual ? usual : saidExtension;

  const onlyFolder = (among: string[]) => (new Set(among.map((file) => posix.dirname(file))).size === 1 ? posix.dirname(among[0] ?? '') : undefined);
  const folder = onlyFolder(request.group) ?? (grammarOf(said) && onlyFolder(withExtension(extension)));
  return [posix.join(folder || '.', name + extension)];
}
