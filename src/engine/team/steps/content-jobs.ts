import { posix } from 'node:path';
import { wholeWords } from '../../../workspace/search';
import { languageOf } from '../../fence';
import { isFileName } from '../../survey/mentions';
import { closeToBest, isLiteralTerm } from '../../survey/ranking';
import type { RankedFile } from '../../survey/survey';
import { wordsOf } from '../../survey/words';
import { grammarOf } from '../../syntax/parser';
import { ImpossibleGoal } from '../blueprint';
import type { Job } from './job';
import { editOdds } from './questions';
import { LARGEST_GROUP, type Request } from './request';

const MAX_RANKED_INPUTS = 3;

/** The files that a request is about: those that it names, else a folder that it speaks of, and the best matches. */
async function sources(request: Request, ranked: RankedFile[]): Promise<string[]> {
  const named = [...(await request.namedFiles()), ...request.misspeltFiles];
  if (named.length) return named;
  const group = request.group.length <= LARGEST_GROUP ? request.group : [];
  const called = closeToBest(ranked, 0.3).filter(({ hits }) => hits.name.length);
  const best = [...called.slice(0, MAX_RANKED_INPUTS), ...closeToBest(ranked, 0.6).slice(0, group.length ? 1 : MAX_RANKED_INPUTS)];
  return [...new Set([...group, ...best.map(({ path }) => path)])];
}

export async function answerJob(request: Request): Promise<Job[]> {
  const [missing] = request.newNames;
  if (missing && request.mentions.length === 1 && !request.misspeltFiles.length && !(await request.survey.filesWith(wholeWords(missing))).length && /^[^A-Z]|\//.test(missing)) {
    throw new ImpossibleGoal(`there is no file ${missing} in the workspace.`);
  }
  const inputs = await sources(request, await request.ranked());
  if (inputs.length) return [{ kind: 'answer', inputs }];
  const depth = (path: string) => (/^readme/i.test(path) ? 0 : path.split('/').length);
  return [{ kind: 'answer', inputs: request.survey.paths.files.toSorted((a, b) => depth(a) - depth(b)).slice(0, LARGEST_GROUP) }];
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
  if (!newNames.length && named.length && odds.create < editOdds(odds) * 1.5) return undefined;
  // A dot file is often only mentioned, as in a list of what to ignore.
  const written = newNames.filter((name) => !name.startsWith('.') || name === said);
  const names = written.length ? written : inventedPath(request, said);
  if (!names.length || names.some((name) => draft.exists(draft.workspace.resolve(name)) || paths.lookUp(name).kind === 'file')) return undefined;

  // A file that merely shares a word with the goal is no material for a new one.
  const ranked = (await request.ranked()).filter(({ hits }) => hits.name.length > 0 || hits.defined.some(isLiteralTerm) || (!grammarOf(names[0] ?? '') && hits.text.length > 1));
  const inputs = await sources(request, ranked);
  return names.map((path) => ({ kind: 'create', path, inputs }));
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
